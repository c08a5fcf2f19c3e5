//! The folder that `design --count` fills.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use crate::cli::destination::unwritable;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::{output, replace};
use crate::{BoardSet, Error, Result};

/// Refuses a folder that cannot take a set of `count` boards. It need not exist yet.
pub fn folder_for_a_set(folder: Option<&Path>, count: usize) -> Result<&Path> {
    let names = BoardSet::names(count)?;
    let Some(folder) = folder.filter(|&folder| folder != "-") else {
        return Err(Error::request("a set of boards needs a folder, as in -o boards"));
    };
    let files = names.iter().map(|name| BoardSet::file_name(name)).chain([BoardSet::KEY.into()]);
    if let Some(taken) =
        files.map(|file| folder.join(file)).find(|path| path.symlink_metadata().is_ok())
    {
        let fault = Error::file(format!("{taken:?} is there already, and would be lost"));
        return Err(fault.with_hint("name a new folder"));
    }
    let nearest = folder.ancestors().find(|above| above.exists()).unwrap_or(Path::new("."));
    replace::check(&nearest.join(".chutes")).map_err(|error| unwritable(folder, &error))?;
    Ok(folder)
}

pub fn write_set(set: &BoardSet, folder: &Path) -> Outcome {
    // The seed is told first, so that a failure to write does not lose the set.
    output::remark_on(set);
    for (name, text) in set.files()? {
        let path = folder.join(name);
        // Another set may have come there during the search.
        let file = fs::create_dir_all(folder).and_then(|()| File::create_new(&path));
        let written = file.and_then(|mut file| file.write_all(text.as_bytes()));
        written.map_err(|error| unwritable(&path, &error))?;
    }
    if set.was_cancelled {
        return Err(Error::cancelled().into());
    }
    if set.meets_target { Ok(()) } else { Err(Failure::FellShort) }
}
