// The frame around every game.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Deletion } from "../deletion/deletion";
import { GAMES } from "../state/games";
import { saved } from "../state/saved";
import type { Props, State } from "../state/state";
import { useLink } from "../state/use-link";
import { Note } from "../ui/note";
import { Share } from "../ui/share";
import { Guessing } from "./guessing";

function Games({ state, change }: Props): JSX.Element {
  // Each game's last state, which is restored when the user switches back to it.
  const waiting = useRef(new Map<string, State>()).current;
  const current = useRef<HTMLAnchorElement>(null);
  waiting.set(state.game, state);
  useEffect(() => {
    const link = current.current;
    link?.parentElement?.scrollTo({ left: link.offsetLeft - innerWidth / 3 });
  }, [state.game]);
  const open = async (event: MouseEvent, game: string): Promise<void> => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    change(waiting.get(game) ?? (await saved(game)));
  };
  return (
    <nav class="games" aria-label="Games">
      {[...GAMES.values()].map(({ name, title }) => (
        <a
          href={`#v=1&game=${name}`}
          ref={name === state.game ? current : undefined}
          aria-current={name === state.game ? "page" : undefined}
          onClick={(event) => void open(event, name)}
        >
          {title}
        </a>
      ))}
    </nav>
  );
}

export function App(): JSX.Element | null {
  const { state, fault, change } = useLink();
  const look = state && GAMES.get(state.game);
  useEffect(() => {
    if (look) document.title = `${look.title} solver · lexact`;
  }, [look]);
  if (!state || !look) return null;
  const Game = look.name === "delete" ? Deletion : Guessing;
  return (
    <>
      <header class="top">
        <a class="brand" href="../">
          <img src="icon.svg" alt="" width={26} height={26} />
          lexact
        </a>
        <Games state={state} change={change} />
        <Share />
      </header>
      <main data-game={look.name}>
        <Note kind="fault" text={fault} />
        <Game key={look.name} look={look} state={state} change={change} />
      </main>
      <footer>
        Everything runs in your browser, and nothing that you enter leaves it. “Proven” means that the search ruled out
        every other guess, for the lists in use. <a href="licences.txt">Licences</a>
      </footer>
    </>
  );
}
