//! Building a program.

use asmlab_core::image::Format;
use asmlab_core::{
    AssembleOptions, Assembly, Diagnostic, Loader, Program, RawFile, Target, has_tools, is_elf,
};

use crate::{Settings, detect, dialect};

/// All that a program is made from.
#[derive(Clone, Copy)]
pub struct Project<'p> {
    /// The sources, which are linked in this order, or one memory image or executable.
    pub files: &'p [RawFile],
    /// What they may include.
    pub loader: &'p dyn Loader,
    pub settings: &'p Settings,
}

/// A program, and the machine that it is for.
pub struct Build {
    pub target: &'static dyn Target,
    /// The program. After an error only its sources are of use.
    pub program: Program,
    /// The errors and warnings, in source order.
    pub diagnostics: Vec<Diagnostic>,
}

/// Why there is no build, not even one with errors.
#[derive(Debug)]
pub struct Refusal {
    pub cause: String,
    /// Whether the source is to blame, and not the settings.
    pub blames_source: bool,
}

impl From<String> for Refusal {
    fn from(cause: String) -> Self {
        Self { cause, blames_source: false }
    }
}

/// Whether a file is an executable, or its name says that it is a memory image.
pub fn is_image(file: &RawFile) -> bool {
    is_elf(&file.bytes) || Format::of_extension(&file.extension()).is_some()
}

impl Build {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

impl Project<'_> {
    /// Assembles and links the sources, or reads the image or the executable. `needs` has the options that no setting is about.
    pub fn build(&self, needs: AssembleOptions) -> Result<Build, Refusal> {
        match self.files.iter().find(|file| is_elf(&file.bytes)) {
            None => self.assemble(needs),
            Some(file) if self.files.len() == 1 => self.read_elf(&self.in_encoding(file.clone())),
            Some(file) => {
                Err(format!("{} is an ELF file, which cannot be linked with other files", file.name).into())
            }
        }
    }

    /// The same where no file is an executable. A book's page calls only this, and so need not load their reader.
    pub fn assemble(&self, needs: AssembleOptions) -> Result<Build, Refusal> {
        let settings = self.settings;
        let files: Vec<_> = self.files.iter().map(|file| self.in_encoding(file.clone())).collect();
        crate::compile::refuse_without_compiler(&files)?;
        let usual = settings.usual_dialect.as_deref().filter(|_| dialect::named_in(&files).is_none());
        let by_files = || {
            if has_tools() {
                detect::by_contents(&files, settings.dialect.as_deref().or(usual))
            } else {
                Err("no machine is named".to_owned())
            }
        };
        // An image has no line to mend.
        let unknown = |cause| Refusal { cause, blames_source: !files.iter().any(is_image) };
        let target = settings.machine.map_or_else(by_files, Ok).map_err(unknown)?;
        let options = settings.options_for(target, needs)?;
        let Assembly { program, diagnostics } =
            match files.iter().find_map(|file| Some((file, Format::of_extension(&file.extension())?))) {
                Some((image, format)) if has_tools() => self.read_image(target, image, format, &options)?,
                _ => dialect::assemble(target, &files, self, &options, &settings.usual_dialect),
            };
        let mut build = Build { target, program, diagnostics };
        if !build.has_errors() {
            settings.set_up(&mut build.program)?;
        }
        Ok(build)
    }

    #[cfg(not(feature = "elf"))]
    pub(crate) fn read_elf(&self, file: &RawFile) -> Result<Build, Refusal> {
        Err(format!("{} is an ELF file, and this asmlab was built without their reader", file.name).into())
    }

    fn read_image(
        &self,
        target: &dyn Target,
        image: &RawFile,
        format: Format,
        options: &AssembleOptions,
    ) -> Result<Assembly, String> {
        if target.abilities().own_formats.is_some() {
            return Err(format!("{} has no memory images, so it cannot read {}", target.name(), image.name));
        } else if self.files.len() > 1 {
            return Err(format!("{} is a memory image, which cannot be linked with other files", image.name));
        } else if self.settings.layout.is_some() {
            return Err("a layout is for sources, not for a memory image".to_owned());
        }
        let mut assembly = format.read_for(image, target);
        target.abilities().image_limits.inspect(|limits| limits.complete(&mut assembly.program, options));
        Ok(assembly)
    }

    fn in_encoding(&self, file: RawFile) -> RawFile {
        RawFile { encoding: file.encoding.or(self.settings.encoding), ..file }
    }

    /// Looks beside the including file, and then in each of the folders that the settings name.
    fn search(
        &self,
        including: &str,
        name: &str,
        load: impl Fn(&str, &str) -> Result<RawFile, String>,
    ) -> Result<RawFile, String> {
        let folders = self.settings.include_dirs.iter().map(|folder| folder.trim_end_matches(['/', '\\']));
        let elsewhere =
            |cause| { folders }.find_map(|folder| load("", &format!("{folder}/{name}")).ok()).ok_or(cause);
        load(including, name).or_else(elsewhere).map(|file| self.in_encoding(file))
    }
}

impl Loader for Project<'_> {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        self.search(including, name, |including, name| self.loader.load(including, name))
    }

    fn load_binary(&self, including: &str, name: &str) -> Result<RawFile, String> {
        self.search(including, name, |including, name| self.loader.load_binary(including, name))
    }
}
