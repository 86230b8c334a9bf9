//! The OCR port, over the `tesseract` program.

use std::{env, path::PathBuf, time::Duration};

use tabhand_core::{
    Code, Error, Result,
    ports::{BoxFuture, Ocr, Runner},
};

use crate::{
    LocalRunner,
    files::{failure, path_text},
};

const LIMIT: Duration = Duration::from_secs(120);

pub(crate) struct Tesseract(LocalRunner);

impl Tesseract {
    /// The program that `TABHAND_TESSERACT` names, or else the one on `PATH`.
    pub fn find() -> Result<Self> {
        let name = format!("tesseract{}", env::consts::EXE_SUFFIX);
        let on_path = || {
            let folders = env::var_os("PATH")?;
            env::split_paths(&folders).map(|folder| folder.join(&name)).find(|file| file.is_file())
        };
        let program = env::var_os("TABHAND_TESSERACT").map(PathBuf::from).or_else(on_path);
        let program = program.filter(|program| program.is_file()).ok_or_else(|| {
            Error::new(Code::NotFound, "OCR needs Tesseract, which wasn't found").with_hint(
                "Install it (`apt-get install tesseract-ocr`, `brew install tesseract`), or set \
                 TABHAND_TESSERACT to its path.",
            )
        })?;
        // Its own threads only fight each other when several runs are graded at once.
        Ok(Self(LocalRunner::new(program).env("OMP_THREAD_LIMIT", "1")))
    }
}

impl Ocr for Tesseract {
    fn read<'a>(&'a self, image: &'a [u8]) -> BoxFuture<'a, Result<String>> {
        Box::pin(async move {
            let unwritable = |error| failure("write", env::temp_dir(), &error);
            let file = tempfile::NamedTempFile::new().map_err(unwritable)?.into_temp_path();
            tokio::fs::write(&file, image).await.map_err(unwritable)?;
            let argv = [path_text(&file)?, "stdout".to_owned()];
            let late =
                |_| Error::new(Code::Timeout, "Tesseract took over two minutes on a screenshot");
            let finished = tokio::time::timeout(LIMIT, self.0.run(&argv)).await.map_err(late)??;
            if finished.status == Some(0) {
                return Ok(finished.stdout);
            }
            // Without its language data it can read no picture at all.
            let unusable = finished.stderr.contains("Failed loading language");
            let code = if unusable { Code::Unsupported } else { Code::InvalidInput };
            let cause = finished.stderr.lines().next().unwrap_or("it gave no reason");
            Err(Error::new(code, format!("Tesseract failed: {}", tabhand_core::printable(cause))))
        })
    }
}
