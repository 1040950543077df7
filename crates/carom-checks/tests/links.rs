//! The manual names source files and other pages. They must all be there.

use std::fs;
use std::path::Path;

#[test]
fn every_file_that_the_manual_names_exists() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut missing = Vec::new();
    for page in docs.chain([root.join("README.md")]).filter(|path| path.extension().is_some_and(|end| end == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        let links = links.filter(|link| !link.contains("://")).map(|link| page.parent().unwrap().join(link));
        missing.extend(links.filter(|path| !path.exists()));
        // A source file is named from the project's root or from the engine's.
        let sources = text.split('`').filter(|word| word.ends_with(".rs") && word.contains('/') && !word.contains(' '));
        let exists = |source: &&str| ["", "crates/carom/src"].iter().any(|base| root.join(base).join(source).exists());
        missing.extend(sources.filter(|source| !exists(source)).map(Into::into));
    }
    assert!(missing.is_empty(), "{missing:#?}");
}
