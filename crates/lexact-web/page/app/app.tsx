// The frame around every game.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Deletion } from "../deletion/deletion";
import { colourNames } from "../state/colours";
import { GAMES } from "../state/games";
import type { GameProps } from "../state/props";
import { Copy } from "../ui/copy";
import { Note } from "../ui/note";
import { Guessing } from "./guessing";

function Games({ look, act }: GameProps): JSX.Element {
  const current = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    const link = current.current;
    link?.parentElement?.scrollTo({ left: link.offsetLeft - innerWidth / 3 });
  }, [look.name]);
  const open = (event: MouseEvent, game: string): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    act({ type: "open", game });
  };
  return (
    <nav class="games" aria-label="Games">
      {[...GAMES.values()].map(({ name, title }) => (
        <a
          href={`#v=1&game=${name}`}
          ref={name === look.name ? current : undefined}
          aria-current={name === look.name ? "page" : undefined}
          onClick={(event) => open(event, name)}
        >
          {title}
        </a>
      ))}
    </nav>
  );
}

export function App({ model, act }: Omit<GameProps, "look">): JSX.Element | null {
  const game = GAMES.get(model.state.game);
  useEffect(() => {
    if (game) document.title = `${game.title} solver · lexact`;
  }, [game]);
  if (!game) return null;
  const look = game.pieces === "pegs" ? { ...game, colours: colourNames(model.state.palette) } : game;
  const Game = look.name === "delete" ? Deletion : Guessing;
  return (
    <>
      <header class="top">
        <a class="brand" href="./">
          <img src="icon.svg" alt="" width={26} height={26} />
          lexact
        </a>
        <Games {...{ look, model, act }} />
        <Copy label="Copy link" text={() => location.href} otherwise="Copy the address bar" />
      </header>
      <main data-game={look.name}>
        <Note kind="fault" text={model.fault} />
        <Game key={look.name} {...{ look, model, act }} />
      </main>
      <footer>
        Everything runs in your browser, and nothing that you enter leaves it. “Proven” means that the search ruled out
        anything better, for the stated aim and the lists in use. <a href="licences.txt">Licences</a>
      </footer>
    </>
  );
}
