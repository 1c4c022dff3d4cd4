//! Atomic writes: a reader, or a run after a crash, sees the old file or the whole new one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

/// Replaces the file at `path` once all of `content` has reached the disk. On an error it is left as it was.
///
/// A symbolic link is followed, and an existing file's permissions are kept. A device or a pipe cannot be replaced,
/// so it is written to directly.
pub fn write(path: &Path, content: &[u8]) -> io::Result<()> {
    if is_device(path) { fs::write(path, content) } else { Partial::unique(path)?.commit(content) }
}

/// As [`write()`], for a caller that holds a lock on the file. The temporary file is always `PATH.partial`, so the one
/// that a killed run left behind is replaced, and they do not pile up.
pub(crate) fn write_locked(path: &Path, content: &[u8]) -> io::Result<()> {
    let partial = with_suffix(path, ".partial");
    let _ = fs::remove_file(&partial);
    Partial::create(partial, path.into())?.commit(content)
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Finds out whether [`write()`] can create its temporary file, and changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    if is_device(path) { Ok(()) } else { Partial::unique(path).map(drop) }
}

fn is_device(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|about| !about.is_file() && !about.is_dir())
}

/// A temporary file in the folder of the file that it is to replace. Dropping it removes it, unless it was renamed.
struct Partial {
    file: File,
    path: PathBuf,
    target: PathBuf,
}

impl Partial {
    /// One with a name that no other writer has.
    fn unique(target: &Path) -> io::Result<Self> {
        static NEXT_NUMBER: AtomicU64 = AtomicU64::new(0);

        let target = fs::canonicalize(target).or_else(|_| std::path::absolute(target))?;
        if target.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        loop {
            let number = NEXT_NUMBER.fetch_add(1, Ordering::Relaxed);
            let path = target.with_file_name(format!(".lexact-{}-{number}.partial", std::process::id()));
            match Self::create(path, target.clone()) {
                // A killed process with the same id left this name behind.
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => return created,
            }
        }
    }

    fn create(path: PathBuf, target: PathBuf) -> io::Result<Self> {
        let partial = Self { file: File::create_new(&path)?, path, target };
        if let Ok(existing) = fs::metadata(&partial.target) {
            partial.file.set_permissions(existing.permissions())?;
        }
        Ok(partial)
    }

    fn commit(mut self, content: &[u8]) -> io::Result<()> {
        self.file.write_all(content)?;
        self.file.sync_all()?;
        fs::rename(&self.path, &self.target)?;
        // Syncing the folder makes the rename durable. Not every system can open a folder, so errors are ignored.
        let _ = File::open(self.target.with_file_name(".")).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Drop for Partial {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_write_keeps_links_and_permissions_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        write(&file, b"old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(&file, &link).unwrap();

        check_writable(&link).unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"old");
        write(&link, b"new").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
        assert!(link.is_symlink());

        assert_eq!(write(folder.path(), b"").unwrap_err().kind(), io::ErrorKind::IsADirectory);
        assert_eq!(check_writable(&folder.path().join("no/file")).unwrap_err().kind(), io::ErrorKind::NotFound);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
