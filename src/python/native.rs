//! The engine, for Python. The package in `chutes/` writes the requests and reads the answers.

mod workers;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use chutes::cli::Destination;
use chutes::{ErrorKind, Grid, Jump, Method, Progress, Setup, Solved};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt};

pyo3::import_exception!(chutes, Error);

/// A mean is tried for so long on the caller's thread, which saves waking another but is deaf to Ctrl-C.
const MOMENT: Duration = Duration::from_millis(20);

fn refusal(error: chutes::Error) -> PyErr {
    let kind = format!("{:?}", error.kind()).to_lowercase();
    let option = error.option().map(str::to_owned);
    let square = error.square().map(chutes::Square::number);
    Error::new_err((error.to_string(), kind, option, square, error.line()))
}

fn mean_of(game: &chutes::Game, progress: &Progress) -> chutes::Result<Option<f64>> {
    Ok(Solved::new(game, Method::Sparse, progress)?.mean())
}

/// Not a `bool`, and not a type whose conversion could run Python code.
fn plain_number(value: &Bound<'_, PyAny>) -> Option<u32> {
    value.cast_exact::<PyInt>().ok()?.extract().ok()
}

/// A game that has been checked.
#[pyclass(frozen, module = "chutes._native")]
struct Handle(chutes::Game);

#[pymethods]
impl Handle {
    #[new]
    fn new(py: Python<'_>, game: &str) -> PyResult<Self> {
        py.detach(|| chutes::Game::from_json(game)).map(Self).map_err(refusal)
    }

    /// The commonest game, without the cost of JSON. It is `None` if there is anything to convert or to say.
    #[staticmethod]
    fn plain(size: &Bound<'_, PyAny>, jumps: &Bound<'_, PyAny>) -> Option<Self> {
        let mut setup = Setup::builtin("blank").ok()?;
        setup.set_grid(Grid::with_squares(plain_number(size)?).ok()?);
        for (from, to) in jumps.cast_exact::<PyDict>().ok()? {
            setup.add_jump(Jump::new(plain_number(&from)?, plain_number(&to)?));
        }
        setup.build().ok().filter(|game| game.warnings().is_empty()).map(Self)
    }

    /// One die can be written in several ways, so the JSON cannot tell.
    fn has_rules_of(&self, other: &Self) -> bool {
        self.0.rules() == other.0.rules()
    }

    fn to_json(&self) -> String {
        serde_json::to_string(&self.0).expect("every key is a string or a number")
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(ToString::to_string).collect()
    }

    fn old_words(&self, before: &Self) -> Vec<String> {
        self.0.old_words(&before.0).iter().map(ToString::to_string).collect()
    }

    fn mean(&self, py: Python<'_>) -> PyResult<Option<f64>> {
        let began = Instant::now();
        let briefly = Progress::default().cancel_when(move || began.elapsed() > MOMENT);
        match py.detach(|| mean_of(&self.0, &briefly)) {
            Err(error) if error.kind() == ErrorKind::Cancelled => {
                let game = self.0.clone();
                workers::run(py, move |progress| mean_of(&game, progress))?.map_err(refusal)
            }
            mean => mean.map_err(refusal),
        }
    }
}

#[pyfunction]
fn answer(py: Python<'_>, request: String) -> PyResult<String> {
    workers::run(py, move |progress| chutes::answer(&request, progress))
}

/// Apart from `answer`, so that an import starts no threads.
#[pyfunction]
fn about() -> String {
    chutes::answer(r#"{"command": "about"}"#, &Progress::default())
}

/// Writes a file under the guards of the command line's `-o`.
#[pyfunction]
fn save(
    py: Python<'_>,
    path: PathBuf,
    extensions: Vec<String>,
    inputs: Vec<PathBuf>,
    may_edit: bool,
    content: &[u8],
) -> PyResult<()> {
    let extensions: Vec<&str> = extensions.iter().map(String::as_str).collect();
    let inputs: Vec<&Path> = inputs.iter().map(PathBuf::as_path).collect();
    let save = || {
        let destination =
            Destination::new(&path, &extensions, if may_edit { &[] } else { &inputs })?;
        destination.check_may_edit(&inputs)?;
        destination.write(content)
    };
    py.detach(save).map_err(refusal)
}

#[pyfunction]
fn save_picture(
    py: Python<'_>,
    path: PathBuf,
    inputs: Vec<PathBuf>,
    svg: String,
    pieces: Option<String>,
    font: Option<PathBuf>,
) -> PyResult<()> {
    let save = move |progress: &Progress| {
        let inputs: Vec<&Path> = inputs.iter().map(PathBuf::as_path).collect();
        let destination = Destination::new(&path, Destination::PICTURES, &inputs)?;
        destination.write_picture(svg, pieces, font.as_deref(), progress)
    };
    workers::run(py, save)?.map_err(refusal)
}

#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| chutes::cli::run(arguments));
    // Python's exit knows nothing of Rust's buffer.
    _ = io::stdout().flush();
    status
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("MAX_FILE_BYTES", Setup::MAX_FILE_BYTES)?;
    module.add_class::<Handle>()?;
    module.add_function(wrap_pyfunction!(answer, module)?)?;
    module.add_function(wrap_pyfunction!(about, module)?)?;
    module.add_function(wrap_pyfunction!(save, module)?)?;
    module.add_function(wrap_pyfunction!(save_picture, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)
}
