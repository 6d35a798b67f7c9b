//! What the solver needs of the machine and safe Rust does not offer. This is the engine's only `unsafe` code.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

use memmap2::MmapMut;

/// Zeroed memory that costs nothing until it is touched.
pub(super) fn zeroed(bytes: usize) -> MmapMut {
    let memory = MmapMut::map_anon(bytes).expect("the system has memory for the solver");
    // With small pages nearly every lookup also misses the TLB. The advice is optional, so a refusal is no error.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    memory
}

/// Zeroed words that threads share.
pub(super) struct SharedWords(memmap2::MmapRaw);

impl SharedWords {
    pub fn new(words: usize) -> SharedWords {
        SharedWords(zeroed(words * size_of::<u64>()).into())
    }

    #[inline]
    pub fn get(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is page-aligned, writable, initialized and as long-lived as `self`, and is never reached
        // except through these atomics.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / size_of::<u64>()) }
    }
}

/// Starts loading a value into the processor's cache.
#[inline]
pub(super) fn prefetch<T>(value: &T) {
    let _address = std::ptr::from_ref(value);
    // SAFETY: a prefetch changes nothing that a program can see, and every x86-64 processor has SSE.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch(_address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    // SAFETY: as above; `prfm` is part of the base instruction set.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _address, options(nostack, readonly, preserves_flags));
    }
}

/// Runs code that is inlined into `work` with wider vectors, where the processor has them.
#[inline(always)]
pub(super) fn with_best_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn wide<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        static AVAILABLE: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
            is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2")
        });
        if *AVAILABLE {
            // SAFETY: the processor has just been found to have these instructions.
            return unsafe { wide(work) };
        }
    }
    work()
}
