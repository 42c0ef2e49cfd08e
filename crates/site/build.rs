//! The page is embedded, so a change to it is a change to the crate.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
