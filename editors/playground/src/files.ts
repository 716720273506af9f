export const folder = "/playground";

/** The files of the workspace, by their paths in the folder. */
export const paths = {
  action: "actions/action.yaml",
  script: "run.sh",
  config: ".actionlint.yaml",
};

export type FileName = keyof typeof paths;
export type Texts = Record<FileName, string>;

export const fileNames = Object.keys(paths) as FileName[];

export function uriOf(name: FileName): string {
  return `file://${folder}/${paths[name]}`;
}

/** Makes one value for each file. */
export function eachFile<T>(make: (name: FileName) => T): Record<FileName, T> {
  return { action: make("action"), script: make("script"), config: make("config") };
}

export function isSame(a: Texts, b: Texts): boolean {
  return fileNames.every((name) => a[name] === b[name]);
}

/** Returns the texts in a value from outside, such as a link. It throws if one is missing. */
export function textsIn(value: unknown): Texts {
  return eachFile((name) => {
    const text = (value as Partial<Record<FileName, unknown>> | null)?.[name];
    if (typeof text !== "string") {
      throw new TypeError(`there is no text for the ${name}`);
    }
    return text;
  });
}
