//! Joins the files of `page/` into one document. The packer includes this file too.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

/// Each file's name, with its text.
macro_rules! page_files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const STYLES: &[(&str, &str)] =
    page_files!["base.css", "controls.css", "layout.css", "board.css", "answers.css", "panels.css"];

const MODULES: &[(&str, &str)] = page_files![
    "address.js",
    "autosave.js",
    "blocks.js",
    "board-keys.js",
    "board-pointer.js",
    "board.js",
    "chart.js",
    "checking.js",
    "compare-panel.js",
    "cursor.js",
    "design-panel.js",
    "die.js",
    "dom.js",
    "download.js",
    "edit-panel.js",
    "engine.js",
    "faces.js",
    "facts.js",
    "fields.js",
    "figures.js",
    "head-start.js",
    "heat.js",
    "inspector.js",
    "job.js",
    "main.js",
    "marks.js",
    "matrices.js",
    "messages.js",
    "my-boards.js",
    "notices.js",
    "numbers.js",
    "open-dialog.js",
    "own-copy.js",
    "paint.js",
    "pictures.js",
    "pieces.js",
    "placing.js",
    "play-panel.js",
    "png.js",
    "race-chart.js",
    "save-dialog.js",
    "server-engine.js",
    "session.js",
    "shading.js",
    "share-dialog.js",
    "shelf.js",
    "simulation.js",
    "size-fields.js",
    "store.js",
    "tabs.js",
    "toolbar.js",
    "typing.js",
    "understand-panel.js",
    "wasm-engine.js",
    "word-fields.js",
    "words.js",
    "zoom.js",
];

/// `start` is a link to open on. `engine` is HTML that holds the WebAssembly engine; without it,
/// the page asks its server.
pub fn document(start: &str, engine: &str) -> String {
    let styles: String = STYLES.iter().map(|(_, text)| *text).collect();
    // `start` goes in last, so that nothing in it can be taken for a place to fill.
    include_str!("page/index.html")
        .replace("<!-- styles -->", &format!("<style>{styles}</style>"))
        .replace("<!-- icons -->", include_str!("page/icons.svg"))
        .replace("<!-- dialogs -->", include_str!("page/dialogs.html"))
        .replace("<!-- modules -->", &import_map())
        .replace("<!-- engine -->", engine)
        .replace("{start}", &start.replace('&', "&amp;").replace('"', "&quot;"))
}

/// Holds each module as a `data:` address, so that no bundler is needed. Nothing can be relative
/// to such an address, so `./dom.js` is renamed `page/dom.js`.
fn import_map() -> String {
    let entry = |(name, text): &(&str, &str)| {
        let module = BASE64_STANDARD.encode(text.replace("from \"./", "from \"page/"));
        format!("\"page/{name}\": \"data:text/javascript;base64,{module}\"")
    };
    let entries = MODULES.iter().map(entry).collect::<Vec<_>>().join(",\n");
    format!("<script type=\"importmap\" nonce=\"page\">{{\"imports\": {{\n{entries}\n}}}}</script>")
}
