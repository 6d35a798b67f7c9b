/** What the scripts use of a wasm bundle's generated glue. */
interface Bundle {
  default(source: { module_or_path: string | WebAssembly.Module }): Promise<WebAssembly.Exports>;
  start(): void;
  extend(): void;
  qr_code(link: string): string;
  think(question: string): number | undefined;
}
