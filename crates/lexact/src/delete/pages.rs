//! Zeroed memory for large tables. A failed allocation returns an error instead of aborting the process.

use bytemuck::Pod;

use crate::Error;

/// A slice of zeros. Where the system allows, a large one is on huge pages and costs nothing until used.
pub(super) enum Pages<T> {
    Heap(Vec<T>),
    #[cfg(any(unix, windows))]
    Mapped(memmap2::MmapMut),
}

impl<T: Pod> Pages<T> {
    pub(super) fn zeroed(bytes: u64) -> Result<Self, Error> {
        let refused = || Error::limit(format!("the system refused {} of memory", size_text(bytes)));
        let bytes = usize::try_from(bytes).map_err(|_| refused())?;
        #[cfg(any(unix, windows))]
        if bytes >= 1 << 20 {
            let map = memmap2::MmapMut::map_anon(bytes).map_err(|_| refused())?;
            // Without huge pages the table is only slower.
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
            return Ok(Self::Mapped(map));
        }
        let mut items = Vec::new();
        items.try_reserve_exact(bytes / size_of::<T>()).map_err(|_| refused())?;
        items.resize(bytes / size_of::<T>(), T::zeroed());
        Ok(Self::Heap(items))
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of_val::<[T]>(self) as u64
    }
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self::Heap(Vec::new())
    }
}

impl<T: Pod> std::ops::Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(items) => items,
            #[cfg(any(unix, windows))]
            Self::Mapped(map) => bytemuck::cast_slice(map),
        }
    }
}

impl<T: Pod> std::ops::DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(items) => items,
            #[cfg(any(unix, windows))]
            Self::Mapped(map) => bytemuck::cast_slice_mut(map),
        }
    }
}

/// Formats a number of bytes for an error message.
pub(super) fn size_text(bytes: u64) -> String {
    let (unit, shift) = [("GiB", 30), ("MiB", 20)].into_iter().find(|(_, s)| bytes >> s > 0).unwrap_or(("KiB", 10));
    format!("{:.1} {unit}", bytes as f64 / f64::from(1 << shift))
}
