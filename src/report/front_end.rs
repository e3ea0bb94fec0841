//! The style and the JavaScript modules of each kind of page.

use followspec_common::json::{self, OrderedMap};

pub struct FrontEnd {
    style: &'static str,
    /// The name of the module that builds the page.
    pub main: &'static str,
    modules: &'static [Module],
}

struct Module {
    /// What other modules import it as.
    name: &'static str,
    source: &'static str,
}

macro_rules! modules {
    ($($path:literal),* $(,)?) => {
        &[$(Module { name: concat!("web/", $path), source: include_str!(concat!("web/", $path)) }),*]
    };
}

const COMMON: &[Module] = modules![
    "common/charts.js",
    "common/dom.js",
    "common/input.js",
    "common/numbers.js",
    "common/url-state.js",
];

pub const REPLAY: FrontEnd = FrontEnd {
    style: include_str!("web/replay/style.css"),
    main: "web/replay/main.js",
    modules: modules![
        "replay/camera.js",
        "replay/comparison.js",
        "replay/data.js",
        "replay/drift.js",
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

pub const SWEEP: FrontEnd = FrontEnd {
    style: include_str!("web/sweep/style.css"),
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

impl FrontEnd {
    pub fn style(&self) -> String {
        include_str!("web/common/style.css").to_owned() + self.style
    }

    /// What an import map lists. It lets the modules import each other inside a single file.
    pub fn imports(&self) -> String {
        let mut imports = Vec::new();
        for module in COMMON.iter().chain(self.modules) {
            imports.push((module.name, module.data_url()));
        }
        json::to_json_line(&OrderedMap(imports))
    }
}

impl Module {
    /// An address that holds the whole module. Its last line names it in a browser's debugger.
    fn data_url(&self) -> String {
        let mut url = "data:text/javascript,".to_owned();
        for character in format!("{}//# sourceURL={}", self.source, self.name).chars() {
            // An address would lose or misread these, and `<` could end the script's element.
            if "%#\n<".contains(character) {
                url += &format!("%{:02X}", u32::from(character));
            } else {
                url.push(character);
            }
        }
        url
    }
}
