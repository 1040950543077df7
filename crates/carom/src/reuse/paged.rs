//! An array that snapshots share, page by page.
//!
//! A world reads it as one flat slice. Beside that it keeps, for each page, the copy that the last snapshot took, and any
//! write drops the copy of its page. So a snapshot copies only the pages that were written since the last one, and a restore
//! only those whose copy is not the snapshot's own. A level that never changes is copied once, however many snapshots hold it.

use std::ops::{Deref, Index, IndexMut, Range};
use std::slice::SliceIndex;
use std::sync::{Arc, Mutex, PoisonError};

use super::copy::Destination;

/// Smaller pages copy less for each change, and make the list of pages longer.
const PAGE_BYTES: usize = 8192;

type Page<T> = Option<Arc<Vec<T>>>;

pub(crate) struct Paged<T> {
    /// Empty in a snapshot.
    items: Vec<T>,
    /// A snapshot has every page, and a world those that still equal its items.
    pages: Mutex<Vec<Page<T>>>,
    /// Pages that a snapshot has no use for at present.
    spare: Vec<Arc<Vec<T>>>,
}

impl<T> Default for Paged<T> {
    fn default() -> Self {
        Paged::from(Vec::new())
    }
}

impl<T> From<Vec<T>> for Paged<T> {
    fn from(items: Vec<T>) -> Self {
        Paged { items, pages: Mutex::default(), spare: Vec::new() }
    }
}

impl<T> Paged<T> {
    /// Items in a page.
    const PAGE: usize = (PAGE_BYTES / size_of::<T>()).next_power_of_two();

    #[inline(always)]
    fn pages(&mut self) -> &mut Vec<Page<T>> {
        self.pages.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(always)]
    fn note_write(&mut self, index: usize) {
        if index / Self::PAGE < self.pages().len() {
            self.note_writes(index..index + 1);
        }
    }

    #[cold]
    fn note_writes(&mut self, range: Range<usize>) {
        let pages = self.pages().iter_mut().take(range.end.div_ceil(Self::PAGE));
        pages.skip(range.start / Self::PAGE).for_each(|page| *page = None);
    }

    /// Whether any snapshot has been taken of it.
    fn is_shared(&mut self) -> bool {
        !self.pages().is_empty()
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        let len = self.items.len();
        self.note_write(len);
        make_room(&mut self.items, len + 1);
        self.items.push(item);
    }

    pub fn swap(&mut self, first: usize, second: usize) {
        self.note_write(first);
        self.note_write(second);
        self.items.swap(first, second);
    }

    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.pages().clear();
        self.items.retain(keep);
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        if len < self.items.len() {
            self.note_write(len);
            self.pages().truncate(len.div_ceil(Self::PAGE));
            self.items.truncate(len);
        }
    }
}

impl<T: Clone> Paged<T> {
    /// Makes it at least `len` long.
    #[inline]
    pub fn grow(&mut self, len: usize, filler: T) {
        if self.items.len() < len {
            self.note_write(self.items.len());
            make_room(&mut self.items, len);
            self.items.resize(len, filler);
        }
    }

    pub fn pop(&mut self) -> Option<T> {
        let last = self.items.last()?.clone();
        self.truncate(self.items.len() - 1);
        Some(last)
    }

    #[inline(never)]
    pub fn copy_from(&mut self, source: &Self, destination: Destination) {
        let mut theirs = source.pages.lock().unwrap_or_else(PoisonError::into_inner);
        if destination == Destination::Snapshot {
            self.items = Vec::new();
            self.share(&source.items, &mut theirs);
        } else if source.items.is_empty() {
            self.unpack(&theirs);
        } else {
            self.items.clone_from(&source.items);
            self.pages().clear();
        }
    }

    /// Takes the source's pages, and makes for both of them those that it lacks.
    fn share(&mut self, items: &[T], theirs: &mut Vec<Page<T>>) {
        theirs.resize(theirs.len().max(items.len().div_ceil(Self::PAGE)), None);
        let ours = self.pages.get_mut().unwrap_or_else(PoisonError::into_inner);
        ours.resize(theirs.len(), None);
        for (number, (ours, theirs)) in ours.iter_mut().zip(theirs).enumerate() {
            if is_same(ours, theirs) {
                continue;
            }
            self.spare.extend(ours.take().filter(|page| Arc::strong_count(page) == 1));
            let copy = theirs.get_or_insert_with(|| {
                let (mut page, start) = (self.spare.pop().unwrap_or_default(), number * Self::PAGE);
                items[start..items.len().min(start + Self::PAGE)].clone_into(Arc::make_mut(&mut page));
                page
            });
            *ours = Some(copy.clone());
        }
    }

    fn unpack(&mut self, theirs: &[Page<T>]) {
        let last = theirs.last().and_then(Option::as_ref);
        self.truncate(last.map_or(0, |page| (theirs.len() - 1) * Self::PAGE + page.len()));
        let ours = self.pages.get_mut().unwrap_or_else(PoisonError::into_inner);
        ours.resize(theirs.len(), None);
        for (number, (ours, theirs)) in ours.iter_mut().zip(theirs).enumerate() {
            let Some(page) = theirs.as_ref().filter(|_| !is_same(ours, theirs)) else { continue };
            let start = number * Self::PAGE;
            let (over, after) = page.split_at(page.len().min(self.items.len() - start));
            self.items[start..][..over.len()].clone_from_slice(over);
            self.items.extend_from_slice(after);
            *ours = Some(page.clone());
        }
    }
}

fn is_same<T>(first: &Page<T>, second: &Page<T>) -> bool {
    matches!((first, second), (Some(first), Some(second)) if Arc::ptr_eq(first, second))
}

impl<T> Deref for Paged<T> {
    type Target = [T];
    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T, I: SliceIndex<[T]>> Index<I> for Paged<T> {
    type Output = I::Output;
    #[inline(always)]
    fn index(&self, index: I) -> &I::Output {
        &self.items[index]
    }
}

impl<T> IndexMut<usize> for Paged<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.note_write(index);
        &mut self.items[index]
    }
}

impl<T> IndexMut<Range<usize>> for Paged<T> {
    #[inline]
    fn index_mut(&mut self, range: Range<usize>) -> &mut [T] {
        if !range.is_empty() && self.is_shared() {
            self.note_writes(range.clone());
        }
        &mut self.items[range]
    }
}

/// Makes room for `len` items. A list that is much of a large world's memory grows by an eighth, where a vector would double.
#[inline]
pub(crate) fn make_room<T>(items: &mut Vec<T>, len: usize) {
    if items.capacity() < len {
        items.reserve_exact(len.max(items.capacity() + items.capacity() / 8 + 4) - items.len());
    }
}
