//! The files of the page, which are compiled into the program.

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &files![
    "address.js",
    "controls.js",
    "dom.js",
    "edits.js",
    "following.js",
    "icon.svg",
    "index.html",
    "latest.js",
    "link-kinds.js",
    "main.js",
    "notices.js",
    "server.js",
    "store.js",
    "style.css",
    "text.js",
    "vector.js",
    "walker.js",
    "panels/camera-buttons.js",
    "panels/go-to.js",
    "panels/legend.js",
    "panels/toolbar.js",
    "panels/view.js",
    "panels/walker.js",
    "scene/camera.js",
    "scene/figures.js",
    "scene/geometry.js",
    "scene/heights.js",
    "scene/keys.js",
    "scene/layer.js",
    "scene/layers.js",
    "scene/markers.js",
    "scene/pointer.js",
    "scene/program.js",
    "scene/renderer.js",
    "scene/reveal.js",
    "scene/shaders.js",
    "scene/shapes.js",
    "scene/stage.js",
    "tools/crowd.js",
    "tools/edit-list.js",
    "tools/explanation.js",
    "tools/link.js",
    "tools/obstacle.js",
    "tools/path.js",
    "tools/point-marker.js",
    "tools/point.js",
    "tools/reach.js",
    "tools/simulation.js",
];

/// The content type and the text of the file with this name. The empty name is the page itself.
pub fn file(name: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if name.is_empty() { "index.html" } else { name };
    let &(name, text) = FILES.iter().find(|file| file.0 == wanted)?;
    let content_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((content_type, text))
}
