//! Writes the highlighter's grammars into Trunk's staging folder: a file per language, so a page fetches only
//! what it shows.

mod javascript;
mod languages;
mod subset;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use languages::LANGUAGES;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const INDEX: &str = "index.txt";

fn main() -> Result<()> {
    let staging = env::var_os("TRUNK_STAGING_DIR").ok_or("TRUNK_STAGING_DIR is not set: Trunk runs this as a hook")?;
    let destination = PathBuf::from(staging).join("workers/grammars");

    // The files depend on nothing but this program, so they are kept beside it until it is rebuilt.
    let program = env::current_exe()?;
    let cache = program.with_file_name("grammars");
    let modified = |path: &Path| fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
    if modified(&cache.join(INDEX)) < modified(&program) {
        write_grammars(&cache)?;
    }

    fs::create_dir_all(&destination)?;
    for entry in fs::read_dir(&cache)? {
        let entry = entry?;
        fs::copy(entry.path(), destination.join(entry.file_name()))?;
    }
    Ok(())
}

fn write_grammars(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    let all = two_face::syntax::extra_newlines().into_builder();
    let mut library = subset::Library::new(all.syntaxes());
    let mut index = String::new();
    for (grammar, names) in LANGUAGES {
        let file = names.split(' ').next().unwrap_or(names);
        syntect::dumps::dump_to_uncompressed_file(&library.subset(grammar)?, folder.join(format!("{file}.bin")))?;
        index.extend([names, "\n"]);
    }
    fs::write(folder.join("licenses.txt"), two_face::acknowledgement::listing().to_md())?;
    Ok(fs::write(folder.join(INDEX), index)?)
}
