//! Lets the index follow a publication batch by batch, on a thread of its own. Each has stretches
//! that only one core can do, and this way the other's work fills them.

use std::sync::mpsc::sync_channel;
use std::thread;

use super::{Index, Lock};
use crate::archive::error::At;
use crate::archive::{Archive, Progress, Result};

/// The index stays close enough behind that it needs no progress bar of its own.
struct WithoutBar<'a>(&'a dyn Progress);

impl Progress for WithoutBar<'_> {
    fn warn(&self, message: &str) {
        self.0.warn(message);
    }

    fn is_interrupted(&self) -> bool {
        self.0.is_interrupted()
    }
}

impl Index {
    /// Runs `publish`. Whenever that calls its argument, all that it has committed is indexed.
    pub(in crate::archive) fn alongside<T>(
        &self,
        archive: &Archive,
        progress: &dyn Progress,
        publish: impl FnOnce(&dyn Fn()) -> Result<T>,
    ) -> Result<T> {
        self.catch_up(archive, progress)?;
        let (prompt, prompts) = sync_channel(1);
        let follow = move || {
            let (await_more, progress) = (|| prompts.recv().is_ok(), WithoutBar(progress));
            if !await_more() {
                return Ok(());
            }
            let lock = Lock::wait(&self.folder, &progress)?;
            self.replay(archive, self.resume(archive, &lock, None)?, &progress, &await_more)
        };
        thread::scope(|scope| {
            let indexer = thread::Builder::new().spawn_scoped(scope, follow).at(&self.folder)?;
            // Sending fails only where the indexer has failed, which is reported below.
            let published = publish(&|| prompt.send(()).unwrap_or_default());
            drop(prompt);
            let indexed: Result<()> = indexer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            published.and_then(|outcome| indexed.map(|()| outcome))
        })
    }
}
