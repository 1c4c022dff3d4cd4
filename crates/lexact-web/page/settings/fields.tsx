// The parts of the settings dialog.

import type { JSX } from "preact";
import { Word } from "../clues/word";
import { COLOURS, colourNames, repainted } from "../state/colours";
import { isCode, type Look } from "../state/games";
import type { PastAnswer } from "../state/memory";
import { Choose, TextArea, TextField } from "../ui/fields";
import { OpenFile } from "../ui/files";
import { Group } from "../ui/keys";
import type { Bind } from "./reading";

export function Options({ look, bind }: { look: Look; bind: Bind }): JSX.Element {
  const aims: [string, string][] = [
    ["average", "Fewest guesses on average"],
    ["worst", "Fewest in the worst case"],
    ["losses", "Fewest games lost"],
  ];
  const hard: [string, string][] = look.pieces === "tiles" ? [["hard", "Hard mode"]] : [];
  const modes: [string, string][] = [["", "Any may be played"], ...hard, ["consistent", "Must fit every clue"]];
  return (
    <div class="fields">
      <TextField label={isCode(look) ? "Pegs" : "Word length"} numeric placeholder="the usual" {...bind("length")} />
      {isCode(look) && <TextField label="Colours" numeric placeholder="the usual" {...bind("colors")} />}
      <TextField label="Guesses allowed" numeric placeholder="0 for no limit" {...bind("cap")} />
      {!look.boards && <Choose label="Guesses" options={modes} {...bind("mode")} />}
      {!look.boards && <Choose label="Aim" options={[["", "The usual"], ...aims]} {...bind("minimize")} />}
    </div>
  );
}

/** Matches the pegs to the player's own set. */
export function PegColours({ bind }: { bind: Bind }): JSX.Element {
  const { value, onValue } = bind("palette");
  const count = Math.min(parseInt(bind("colors").value) || 6, COLOURS.length);
  const options = COLOURS.map((name): [string, string] => [name, name]);
  return (
    <fieldset class="fields peg-colours">
      <legend>The colours of your set</legend>
      {colourNames(value)
        .slice(0, count)
        .map((name, at) => (
          <Choose
            label={`Peg ${(at + 1).toString(36)}`}
            options={options}
            value={name}
            onValue={(chosen) => onValue(repainted(value, count, at, chosen))}
          />
        ))}
    </fieldset>
  );
}

interface ListProps extends ReturnType<Bind> {
  label: string;
  placeholder: string;
  encoding: string;
  onFault: (fault: string | undefined) => void;
}

export function ListField({ encoding, onFault, ...field }: ListProps): JSX.Element {
  const purpose = `of ${field.label.toLowerCase()}`;
  return (
    <div class="list-field">
      <TextArea {...field} />
      <OpenFile label="Open a file" {...{ purpose, encoding, onFault }} onText={field.onValue} />
    </div>
  );
}

interface AnswersProps {
  look: Look;
  answers: PastAnswer[];
  onAnswers: (answers: PastAnswer[]) => void;
}

export function RememberedAnswers({ look, answers, onAnswers }: AnswersProps): JSX.Element | null {
  if (answers.length === 0) return null;
  return (
    <Group class="words remembered" label="Answers of your games">
      <span class="quiet">From your games:</span>
      {answers.toReversed().map((answer) => (
        <button
          type="button"
          class="chip"
          aria-label={`Forget ${answer.word}`}
          onClick={() => onAnswers(answers.filter((other) => other !== answer))}
        >
          <Word look={look} word={answer.word} /> ×
        </button>
      ))}
    </Group>
  );
}
