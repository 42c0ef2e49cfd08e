// What `cargo xtask npm` writes into `built`, for the type checker.

declare module '*/built/games.js' {
  export default function glue(tellProgress: (text: string) => void): any;
}
declare module '*/built/script.js' {
  export default function glue(host: object): any;
}
declare module '*/built/names.js' {
  const names: readonly string[];
  export default names;
}
