declare module "@echogarden/espeak-ng-emscripten" {
  interface Espeak {
    readonly HEAPU8: Uint8Array;
    /** Emscripten's files in memory. */
    readonly FS: {
      open: (...request: ReadonlyArray<unknown>) => {
        readonly node: { readonly contents: unknown };
      };
    };
    readonly eSpeakNGWorker: new () => {
      /** 0 on success. */
      set_voice(name: string): number;
      convert_to_phonemes(text: string, ipa: boolean): { readonly ptr: number };
    };
  }
  export default function load(options: {
    /** Gives the bytes that all of its files are views of. */
    readonly getPreloadedPackage: (file: string, size: number) => ArrayBuffer;
  }): Promise<Espeak>;
}
