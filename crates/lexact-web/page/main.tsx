import { render } from "preact";
import { App } from "./app";
import { engineModule } from "./engine/module";
import "./style/index.css";

// The download starts now. A failure is shown when the engine is first asked.
engineModule().catch(() => undefined);
document.body.replaceChildren();
render(<App />, document.body);
