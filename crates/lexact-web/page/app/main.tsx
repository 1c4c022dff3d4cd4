import { render } from "preact";
import { engineModule } from "../engine/module";
import { App } from "./app";
import "../style/index.css";

// Start downloading the engine early. A failure is shown when the engine is first asked.
engineModule().catch(() => undefined);
document.body.replaceChildren();
render(<App />, document.body);
