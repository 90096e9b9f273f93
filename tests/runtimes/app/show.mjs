export function show(text) {
  document.body.append(Object.assign(document.createElement("output"), { textContent: text }));
}
