//! The forms that results can take, and the values of `--format` that ask for them.

use clap::ValueEnum;
use gridwit::unstable::report::Topic;

use crate::options::Format;

/// How results are written, case by case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    Text,
    Json,
    Csv(Topic),
}

impl From<Format> for Output {
    fn from(format: Format) -> Output {
        match format {
            Format::Text => Output::Text,
            Format::Json => Output::Json,
        }
    }
}

/// The formats of a verb that prints many solutions.
#[derive(Clone, Copy, Default, ValueEnum)]
pub enum ListFormat {
    #[default]
    Text,
    /// One object a line
    Json,
    /// One table, with a row for each cell of each solution
    Csv,
}

impl From<ListFormat> for Output {
    fn from(format: ListFormat) -> Output {
        match format {
            ListFormat::Text => Output::Text,
            ListFormat::Json => Output::Json,
            ListFormat::Csv => Output::Csv(Topic::Solutions),
        }
    }
}

/// The formats of a verb that draws its results.
#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum PictureFormat {
    #[default]
    Text,
    /// One object a line
    Json,
    /// One table, with a row for each cell
    Csv,
    /// One sheet of pictures for all the cases
    Svg,
    /// The same pictures as a web page that prints on as many pages as it takes
    Html,
}

impl PictureFormat {
    /// `None` for a sheet, which is not written case by case. `topic` is that of a CSV table.
    pub fn output(self, topic: Topic) -> Option<Output> {
        match self {
            PictureFormat::Text => Some(Output::Text),
            PictureFormat::Json => Some(Output::Json),
            PictureFormat::Csv => Some(Output::Csv(topic)),
            PictureFormat::Svg | PictureFormat::Html => None,
        }
    }
}
