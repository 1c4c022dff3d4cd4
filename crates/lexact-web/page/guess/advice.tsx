// The best guess and the runners-up.

import type { JSX } from "preact";
import { Word } from "../clues/word";
import type { Board, Choice } from "../engine/protocol";
import type { Look } from "../state/games";
import { claimText, costs, Figures, gapText, Proof } from "../ui/figures";
import { useStrayFocus } from "../ui/keys";
import { boundsText, Searching } from "../ui/searching";
import { Failure } from "../ui/status";
import { percent } from "../ui/text";
import { isSettled, type Advising } from "./use-advice";

interface PickProps {
  look: Look;
  onPick: (word: string) => void;
}

function RunnersUp({ look, onPick, choices }: PickProps & { choices: Choice[] }): JSX.Element {
  const mayLose = choices.some(({ chance }) => chance !== null && chance < 1);
  const hasWorst = choices.every(({ worst }) => worst !== null);
  const columns = ["Runners-up", "Average", ...(hasWorst ? ["Most"] : []), ...(mayLose ? ["Win"] : []), "Proven"];
  const row = ({ guess, weighted_average, worst, chance, proven, possible }: Choice): JSX.Element => (
    <tr>
      <th scope="row">
        <button class="chip" onClick={() => onPick(guess)}>
          <Word look={look} word={guess} />
        </button>
        {possible && <span class="possible" role="img" aria-label="may be the secret" title="May be the secret" />}
      </th>
      <td>{weighted_average.toFixed(3)}</td>
      {hasWorst && <td>{worst}</td>}
      {mayLose && <td>{chance !== null && percent(chance)}</td>}
      <td>{proven ? "yes" : "no"}</td>
    </tr>
  );
  return (
    <table class="runners">
      <thead>
        <tr>
          {columns.map((name) => (
            <th scope="col">{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>{choices.map(row)}</tbody>
    </table>
  );
}

export function AdviceCard({
  look,
  board,
  onPick,
  advising,
}: PickProps & { board: Board; advising: Advising }): JSX.Element {
  const { advice, bounds, busy, failed, job, searchOn } = advising;
  const [best, ...others] = advice?.ranking ?? [];
  const onButton = useStrayFocus<HTMLButtonElement>(busy);
  // The real Wordle has had answers that no list of ours has.
  const isRealGame = look.pieces === "tiles" && look.noun === "word" && board.list !== "your list";
  const hasOthers = board.panels.some(({ standing, solution }) => solution === null && standing?.others !== 0);

  return (
    <section class="card advice" aria-labelledby="advice-title" aria-busy={busy && !best}>
      <div class="card-top">
        <h2 id="advice-title">{!advice || advice.proven ? "Best guess" : "Best guess so far"}</h2>
        {advice && <Proof proven={advice.proven} />}
      </div>
      <div class="best" aria-live="polite">
        {best && (
          <>
            <button onClick={() => onPick(best.guess)}>
              <Word look={look} word={best.guess} />
            </button>
            <span class={best.possible ? "possible" : "quiet"}>
              {best.possible ? "may be the secret" : "not a listed secret, but it narrows the field"}
            </span>
          </>
        )}
        {!best && busy && <p class="loading">Thinking…</p>}
      </div>
      {best && <Figures figures={costs(best, 3, isRealGame || hasOthers)} />}
      {advice && (
        <p class="hint claim">
          {claimText(advice.claim, board)}
          {best?.chance === null && " On several boards, the figures before the endgame are estimates."}
        </p>
      )}
      {(best?.chance ?? 1) < 1 && (
        <p class="hint">
          {advice?.proven ? "No guess wins for sure. This one wins most often." : "No sure win is known."}
        </p>
      )}
      {others.length > 0 && <RunnersUp look={look} onPick={onPick} choices={others} />}
      {failed && <Failure job={failed} />}
      {job && (
        <Searching
          job={job}
          bounds={bounds}
          label={advice?.proven ? "Ranking the runners-up…" : "Searching for a better guess, or a proof…"}
        />
      )}
      {advice && !busy && !isSettled(advice) && (
        <div class="searching">
          <p class="bounds">
            {advice.proven
              ? "The runners-up are not all proven."
              : gapText(advice) || (bounds && boundsText(bounds)) || "A better guess may exist."}
          </p>
          <button ref={onButton} onClick={searchOn}>
            Search until proven
          </button>
        </div>
      )}
    </section>
  );
}
