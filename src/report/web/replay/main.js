// Puts a replay's page together.

import { keepInAddress, writeAddress } from "web/common/address.js";
import { onShortcuts } from "web/common/keyboard.js";
import { readReplay } from "web/replay/data.js";
import { ReplayView } from "web/replay/view.js";

const { playback, shortcuts } = new ReplayView(readReplay(), document.body);
onShortcuts(document.documentElement, shortcuts);
keepInAddress(playback);
playback.onEnd = () => writeAddress(playback);
