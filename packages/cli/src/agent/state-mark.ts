/** Also if it is damaged, or of a later version. It spares other commands loading the client. */
export function isAgentState(file: Uint8Array): boolean {
  return Buffer.from(file.buffer, file.byteOffset, file.length).includes('"anonattest-agent"');
}
