// Entry point of the report that `run --html` and `compare --html` write.

import { readPageData } from "web/common/dom.js";
import { bindShortcuts } from "web/common/input.js";
import { saveToUrl, syncWithUrl } from "web/common/url-state.js";
import { ReplayView } from "web/replay/view.js";

const { playback, shortcuts } = new ReplayView(readPageData(), document.body);
bindShortcuts(document.documentElement, shortcuts);
syncWithUrl(playback);
playback.onEnd = () => saveToUrl(playback);
