//! What gdb may read besides the machine: the target description, and the program as an ELF file.
//!
//! Both are in memory. Nothing on a disk can be reached this way.

use gdbstub::common::Pid;
use gdbstub::target::TargetResult;
use gdbstub::target::ext::exec_file::ExecFile;
use gdbstub::target::ext::host_io::{
    HostIo, HostIoClose, HostIoCloseOps, HostIoErrno, HostIoError, HostIoFstat, HostIoFstatOps, HostIoOpen,
    HostIoOpenFlags, HostIoOpenMode, HostIoOpenOps, HostIoPread, HostIoPreadOps, HostIoResult, HostIoStat,
};
use gdbstub::target::ext::target_description_xml_override::TargetDescriptionXmlOverride;

use super::Guest;
use super::state::INVALID;

const PATH: &[u8] = b"/program.elf";
/// The one descriptor, however often the file is opened.
const DESCRIPTOR: u32 = 3;

/// Copies at most `length` bytes from an offset on, and counts them.
fn copy_part(whole: &[u8], offset: u64, length: usize, buffer: &mut [u8]) -> usize {
    let rest = usize::try_from(offset).ok().and_then(|offset| whole.get(offset..)).unwrap_or_default();
    let count = rest.len().min(length).min(buffer.len());
    buffer[..count].copy_from_slice(&rest[..count]);
    count
}

impl Guest<'_> {
    fn opened(&self, descriptor: u32) -> HostIoResult<&[u8], Self> {
        let file = self.file.as_deref().filter(|_| descriptor == DESCRIPTOR);
        file.ok_or(HostIoError::Errno(HostIoErrno::EBADF))
    }
}

impl TargetDescriptionXmlOverride for Guest<'_> {
    fn target_description_xml(
        &self,
        annex: &[u8],
        offset: u64,
        length: usize,
        buffer: &mut [u8],
    ) -> TargetResult<usize, Self> {
        if annex != b"target.xml" {
            return Err(INVALID);
        }
        Ok(copy_part(self.processor.xml().as_bytes(), offset, length, buffer))
    }
}

impl ExecFile for Guest<'_> {
    fn get_exec_file(
        &self,
        _: Option<Pid>,
        offset: u64,
        length: usize,
        buffer: &mut [u8],
    ) -> TargetResult<usize, Self> {
        Ok(copy_part(PATH, offset, length, buffer))
    }
}

impl HostIo for Guest<'_> {
    fn support_open(&mut self) -> Option<HostIoOpenOps<'_, Self>> {
        Some(self)
    }

    fn support_close(&mut self) -> Option<HostIoCloseOps<'_, Self>> {
        Some(self)
    }

    fn support_pread(&mut self) -> Option<HostIoPreadOps<'_, Self>> {
        Some(self)
    }

    fn support_fstat(&mut self) -> Option<HostIoFstatOps<'_, Self>> {
        Some(self)
    }
}

impl HostIoOpen for Guest<'_> {
    fn open(&mut self, path: &[u8], flags: HostIoOpenFlags, _: HostIoOpenMode) -> HostIoResult<u32, Self> {
        match path {
            _ if flags != HostIoOpenFlags::O_RDONLY => Err(HostIoError::Errno(HostIoErrno::EROFS)),
            PATH => Ok(DESCRIPTOR),
            _ => Err(HostIoError::Errno(HostIoErrno::ENOENT)),
        }
    }
}

impl HostIoClose for Guest<'_> {
    fn close(&mut self, descriptor: u32) -> HostIoResult<(), Self> {
        self.opened(descriptor).map(drop)
    }
}

impl HostIoPread for Guest<'_> {
    fn pread(
        &mut self,
        descriptor: u32,
        count: usize,
        offset: u64,
        buffer: &mut [u8],
    ) -> HostIoResult<usize, Self> {
        Ok(copy_part(self.opened(descriptor)?, offset, count, buffer))
    }
}

impl HostIoFstat for Guest<'_> {
    fn fstat(&mut self, descriptor: u32) -> HostIoResult<HostIoStat, Self> {
        let size = self.opened(descriptor)?.len() as u64;
        Ok(HostIoStat {
            st_dev: 0,
            st_ino: 0,
            st_mode: HostIoOpenMode::S_IFREG | HostIoOpenMode::S_IRUSR,
            st_nlink: 1,
            st_uid: 0,
            st_gid: 0,
            st_rdev: 0,
            st_size: size,
            st_blksize: 512,
            st_blocks: size.div_ceil(512),
            st_atime: 0,
            st_mtime: 0,
            st_ctime: 0,
        })
    }
}
