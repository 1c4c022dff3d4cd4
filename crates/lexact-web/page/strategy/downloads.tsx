import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Place, Setup } from "../engine/protocol";
import { ask } from "../engine/queue";
import { Choose, submitting } from "../ui/fields";
import { download } from "../ui/files";
import { Note } from "../ui/note";

const TITLES: Partial<Record<string, string>> = {
  json: "JSON, for programs",
  paths: "Text, a line for each secret",
  tree: "Text, as an indented tree",
  dot: "Graphviz graph",
  svg: "SVG picture",
  html: "Web page",
};

/** Saves the strategy in any format that suits the game. */
export function Downloads({ setup, file, place }: { setup: Setup; file: string; place: Place }): JSX.Element {
  const [format, setFormat] = useState("json");
  const [fault, setFault] = useState<string>();
  const save = async (): Promise<void> => {
    const reply = await ask("render", { setup, file, format }).reply;
    setFault(reply.fault);
    if (reply.value) download(`${setup.game}-${place.stats.first}.${format}`, reply.value);
  };
  const options = place.formats.map((name): [string, string] => [name, TITLES[name] ?? name]);
  return (
    <>
      <form class="entry" onSubmit={submitting(save)}>
        <Choose label="Format" options={options} value={format} onValue={setFormat} />
        <button>Download</button>
      </form>
      <Note kind="fault" text={fault} />
    </>
  );
}
