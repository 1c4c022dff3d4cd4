//! Reading the user's files, and writing strategies so that no file is ever left half written.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytes;
use lexact::atomic;
use lexact::guess::{Format, Game, Strategy};
use lexact::words::MAX_FILE_BYTES;
use same_file::{Handle, is_same_file};

use super::options::one_of;
use crate::exit::{END_OF_INPUT, Failure, tell};

/// Whether the path stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// What a file is called in messages.
pub fn name(path: &Path) -> String {
    if is_standard(path) { "standard input".into() } else { path.display().to_string() }
}

/// The bytes of a file. Reading stops as soon as the size limit is passed, so an endless stream is refused too.
pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let (mut bytes, most) = (Vec::new(), MAX_FILE_BYTES as u64 + 1);
    let read = if is_standard(path) {
        if io::stdin().is_terminal() {
            tell(format_args!("paste the text, press Enter, and end with {END_OF_INPUT}"));
        }
        io::stdin().take(most).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes))
    };
    read.map_err(|error| Failure::input(format!("cannot read {}: {error}", name(path))))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Failure::input(format!(
            "{}: it is larger than {} MiB, which is the limit",
            name(path),
            MAX_FILE_BYTES >> 20
        )));
    }
    Ok(bytes)
}

/// The lines of a text that are not blank.
pub fn read_lines(path: &Path) -> Result<Vec<String>, Failure> {
    let mut text = String::new();
    DecodeReaderBytes::new(read(path)?.as_slice())
        .read_to_string(&mut text)
        .map_err(|error| Failure::input(format!("cannot read {}: {error}", name(path))))?;
    Ok(text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).map(Into::into).collect())
}

/// Where a strategy goes.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Write the strategy to this file; - is standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// The strategy's format [default: the extension of --out]
    #[arg(long, value_parser = one_of(Format::ALL, Format::name))]
    format: Option<Format>,

    /// Draw only the first N guesses, in dot, svg or html
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,

    /// Print one JSON object and nothing else
    #[arg(long)]
    pub json: bool,
}

/// An [`Output`] that has been validated.
pub struct Destination {
    /// `None` for standard output.
    path: Option<PathBuf>,
    format: Format,
    depth: Option<u32>,
}

impl Output {
    /// Checks, before any long search, that the strategy can be written and would overwrite none of `inputs`.
    /// Each input is its name for a message, and its path.
    pub fn destination<'a>(
        &self,
        game: Game,
        inputs: impl IntoIterator<Item = (&'a str, &'a Path)>,
    ) -> Result<Option<Destination>, Failure> {
        let path = self.out.as_ref().filter(|path| !is_standard(path));
        if let Some(out) = path
            && let Some((input, _)) = inputs.into_iter().find(|(_, input)| overwrites(out, input))
        {
            return Err(Failure::input(format!("--out would overwrite {input}; give them different files")));
        }
        let format = match (self.format, path) {
            (Some(format), _) => format,
            (None, Some(path)) => {
                let is_extension =
                    |format: &Format| path.extension().is_some_and(|ext| ext.eq_ignore_ascii_case(format.name()));
                let unknown = || {
                    Failure::input(
                        "the extension is not json, paths, tree, dot, svg or html; add --format, or --csv for a ranking",
                    )
                };
                Format::ALL.iter().copied().find(is_extension).ok_or_else(|| unknown().about(path.display()))?
            }
            (None, None) if self.out.is_some() || self.depth.is_some() => Format::Json,
            (None, None) => return Ok(None),
        };
        format.suits(game)?;
        if self.depth.is_some() && !format.is_picture() {
            return Err(Failure::input("--depth is for a picture; write dot, svg or html with --out or --format"));
        }
        match path {
            None if self.json => {
                return Err(Failure::input("--json takes standard output; give the strategy a file with --out"));
            }
            Some(path) => atomic::check_writable(path).map_err(|error| cannot_write(path, error))?,
            None => {}
        }
        Ok(Some(Destination { path: path.cloned(), format, depth: self.depth }))
    }
}

impl Destination {
    /// Fails if the format cannot hold a strategy for this puzzle.
    pub fn suits(&self, puzzle: &lexact::guess::Puzzle) -> Result<(), Failure> {
        Ok(self.format.suits_puzzle(puzzle)?)
    }

    /// Writes the strategy and its `summary`. The summary goes to standard output unless the strategy
    /// does, and is printed even if the strategy cannot be written.
    pub fn deliver(this: Option<Self>, strategy: &Strategy, summary: &str) -> Result<(), Failure> {
        let Some(Self { path, format, depth }) = this else {
            return Ok(anstream::stdout().write_all(summary.as_bytes())?);
        };
        let text = depth.map_or_else(|| strategy.render(format), |depth| strategy.render_top(format, depth))?;
        let Some(path) = path else {
            io::stdout().write_all(text.as_bytes())?;
            return Ok(anstream::stderr().write_all(summary.as_bytes())?);
        };
        let written = atomic::write(&path, text.as_bytes()).map_err(|error| cannot_write(&path, error));
        let printed = anstream::stdout().write_all(summary.as_bytes());
        written.and(printed.map_err(Failure::from))
    }
}

/// Whether `out` is the file that `input` names: by the same path, through a link, or as redirected standard input.
pub fn overwrites(out: &Path, input: &Path) -> bool {
    // Only regular files are opened to compare them, since opening a pipe can block.
    if is_standard(input) {
        return out.is_file()
            && Handle::from_path(out).is_ok_and(|out| Handle::stdin().is_ok_and(|stdin| stdin == out));
    }
    if out.exists() {
        return out.is_file() && input.is_file() && is_same_file(out, input).unwrap_or(false);
    }
    // A checkpoint may not exist yet, and then only the paths can be compared.
    let resolved = |path: &Path| match (fs::canonicalize(path.with_file_name(".")), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path.into(),
    };
    resolved(out) == resolved(input)
}

pub fn cannot_write(path: &Path, error: io::Error) -> Failure {
    Failure::input(format!("cannot write {}: {}", path.display(), error.kind()))
}
