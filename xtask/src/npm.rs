//! The built parts of the npm package: its two engines, and our games' names and networks. `npm pack` runs this.

use anyhow::Result;

use crate::{root, wasm};

/// Each engine's package, its name, and the name by which it calls JavaScript.
const ENGINES: [(&str, &str, &str); 2] =
    [("plyworks-web", "games", "tellProgress"), ("plyworks-js", "script", "host")];

pub(crate) fn build() -> Result<()> {
    let built = root().join("js/built");
    for (package, name, import) in ENGINES {
        wasm::build(package, "", name)?.no_modules(true)?.generate(&built)?;
        // Inside a function, the glue can make any number of instances.
        let file = built.join(name).with_extension("js");
        let glue = std::fs::read_to_string(&file)?;
        std::fs::write(
            file,
            format!(
                "// @ts-nocheck\nexport default function glue({import}) {{\n{glue}\nreturn wasm_bindgen;\n}}\n"
            ),
        )?;
    }
    let names = format!("export default Object.freeze({:?});\n", wasm::GAMES);
    std::fs::write(built.join("names.js"), names)?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        std::fs::copy(root().join(licence), built.join(licence))?;
    }
    wasm::copy_networks(&built)
}
