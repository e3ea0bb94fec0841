//! The CSS and JavaScript in `web/`, embedded at compile time. A new script must be listed here.

use followspec_common::json::{self, OrderedMap};

/// The stylesheet and the scripts of one kind of page, besides those in `web/common`.
pub struct Assets {
    style: &'static str,
    /// The specifier of the entry module.
    pub main: &'static str,
    modules: &'static [Module],
}

struct Module {
    /// The specifier that other modules import it by.
    name: &'static str,
    source: &'static str,
}

macro_rules! modules {
    ($($path:literal),* $(,)?) => {
        &[$(Module { name: concat!("web/", $path), source: include_str!(concat!("../web/", $path)) }),*]
    };
}

const COMMON: &[Module] = modules![
    "common/charts.js",
    "common/dom.js",
    "common/input.js",
    "common/numbers.js",
    "common/url-state.js",
];

pub const REPLAY: Assets = Assets {
    style: include_str!("../web/replay/style.css"),
    main: "web/replay/main.js",
    modules: modules![
        "replay/camera.js",
        "replay/comparison.js",
        "replay/data.js",
        "replay/findings.js",
        "replay/inspector.js",
        "replay/main.js",
        "replay/playback-controls.js",
        "replay/playback.js",
        "replay/run.js",
        "replay/scene-card.js",
        "replay/scene-renderer.js",
        "replay/timeline.js",
        "replay/view.js",
        "replay/viewport.js",
    ],
};

pub const SWEEP: Assets = Assets {
    style: include_str!("../web/sweep/style.css"),
    main: "web/sweep/main.js",
    modules: modules![
        "sweep/chart-card.js",
        "sweep/chart.js",
        "sweep/data.js",
        "sweep/details.js",
        "sweep/main.js",
        "sweep/measures.js",
        "sweep/selection.js",
    ],
};

impl Assets {
    pub fn style(&self) -> String {
        include_str!("../web/common/style.css").to_owned() + self.style
    }

    /// The import map's entries. Each module is a `data:` URL, so the page needs no bundler.
    pub fn imports(&self) -> String {
        let mut imports = Vec::new();
        for module in COMMON.iter().chain(self.modules) {
            imports.push((module.name, module.data_url()));
        }
        json::to_json_line(&OrderedMap(imports))
    }
}

impl Module {
    /// The `sourceURL` comment gives the module its name in a browser's debugger.
    fn data_url(&self) -> String {
        let mut url = "data:text/javascript,".to_owned();
        for character in format!("{}//# sourceURL={}", self.source, self.name).chars() {
            // A URL would drop or misread the first three, and `<` could close the script element.
            if "%#\n<".contains(character) {
                url += &format!("%{:02X}", u32::from(character));
            } else {
                url.push(character);
            }
        }
        url
    }
}
