/** A share of a whole, beside the number that it pictures. */
export function Bar({ fraction }: { fraction: number }) {
  return (
    <div className="progress-track">
      <div className="progress-bar" style={{ width: `${100 * fraction}%` }} />
    </div>
  );
}
