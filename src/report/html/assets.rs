//! The CSS and JavaScript in `web/`, embedded at compile time. A new file must be listed here.

use followspec_common::json::{self, OrderedMap};

struct Asset {
    /// Starts with `web/`. For a script, this is also the specifier that it is imported by.
    path: &'static str,
    source: &'static str,
}

macro_rules! embed {
    ($($path:literal,)*) => {
        &[$(Asset { path: concat!("web/", $path), source: include_str!(concat!("../web/", $path)) }),*]
    };
}

/// Stylesheets apply in this order.
const ASSETS: &[Asset] = embed![
    "common/base.css",
    "common/charts.js",
    "common/document.css",
    "common/document.js",
    "common/dom.js",
    "common/input.js",
    "common/numbers.js",
    "common/style.css",
    "common/url-state.js",
    "replay/camera.js",
    "replay/comparison.js",
    "replay/types.js",
    "replay/drift-plot.js",
    "replay/findings.js",
    "replay/inspector.js",
    "replay/main.js",
    "replay/playback-controls.js",
    "replay/playback.js",
    "replay/run.js",
    "replay/scene-card.js",
    "replay/scene-renderer.js",
    "replay/style.css",
    "replay/timeline.js",
    "replay/view.js",
    "replay/viewport.js",
    "sweep/chart-card.js",
    "sweep/chart.js",
    "sweep/data.js",
    "sweep/details.js",
    "sweep/main.js",
    "sweep/measures.js",
    "sweep/selection.js",
    "sweep/style.css",
];

/// The files with this extension in `web/common` and in the page's own folder.
fn assets(folder: &str, extension: &str) -> impl Iterator<Item = &'static Asset> {
    ASSETS.iter().filter(move |Asset { path, .. }| {
        (path.starts_with("web/common") || path.starts_with(folder)) && path.ends_with(extension)
    })
}

pub fn style(folder: &str) -> String {
    assets(folder, ".css").map(|sheet| sheet.source).collect()
}

/// The import map's entries. Each script is a `data:` URL, so the page needs no bundler.
pub fn imports(folder: &str) -> String {
    let imports = assets(folder, ".js").map(|script| (script.path, data_url(script)));
    json::to_json_line(&OrderedMap::from_iter(imports))
}

/// The `sourceURL` comment gives the script its name in a browser's debugger.
fn data_url(script: &Asset) -> String {
    let mut url = "data:text/javascript,".to_owned();
    for character in format!("{}//# sourceURL={}", script.source, script.path).chars() {
        // A URL would drop or misread the first three, and `<` could close the script element.
        if "%#\n<".contains(character) {
            url += &format!("%{:02X}", u32::from(character));
        } else {
            url.push(character);
        }
    }
    url
}
