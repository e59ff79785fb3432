// What vite.config.ts makes of such an import.
declare module '*?download' {
  const file: { url: string; size: number };
  export default file;
}

// JavaScript Promise Integration, which not every browser has.
declare namespace WebAssembly {
  const Suspending: (new (wait: () => Promise<void>) => () => void) | undefined;
  function promising(exported: () => void): () => Promise<void>;
}
