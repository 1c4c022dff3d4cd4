import { render } from "preact";
import { engineModule } from "../engine/module";
import { run } from "../state/store";
import { dropDoubles } from "../ui/doubles";
import { App } from "./app";
import "../style/index.css";

/** Lets the page work offline. A browser that refuses, as on plain HTTP, still has the page while it is online. */
async function keepOffline(): Promise<void> {
  // The engine comes first, so that nothing competes with its download.
  await engineModule();
  await navigator.serviceWorker.register("offline.js");
}

// A failure to load the engine is shown when the engine is first asked.
keepOffline().catch(() => undefined);
dropDoubles();
document.body.replaceChildren();
void run((model, act) => render(<App model={model} act={act} />, document.body));
