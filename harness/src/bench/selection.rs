//! Which workloads, implementations and pages a run is about.

use std::ffi::OsString;
use std::path::Path;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{PageSet, Recipe, Workload, recipes};

/// Which workloads, implementations and pages a run is about.
#[derive(Debug, clap::Args)]
pub struct Selection {
    /// Folders of pages; each is one set
    #[arg(value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Generated page sets to add, or `all`
    #[arg(short, long, value_name = "NAME", value_delimiter = ',')]
    generated: Vec<String>,
    /// Workloads to run, or `all` [default: tokens,tokens-4k,tree]
    #[arg(short, long, value_name = "NAME", value_delimiter = ',')]
    workload: Vec<String>,
    /// Implementations to run [default: all]
    #[arg(short, long, value_name = "NAME", value_delimiter = ',')]
    implementation: Vec<String>,
}

/// Where a page set comes from.
pub enum Source<'a> {
    /// The pages in a folder.
    Folder(&'a Path),
    /// Generated pages.
    Generated(Recipe),
}

impl Source<'_> {
    /// Reads or makes the pages.
    pub fn load(&self) -> Result<PageSet> {
        match self {
            Self::Folder(folder) => PageSet::read(folder),
            Self::Generated(recipe) => Ok(recipe.make()),
        }
    }

    /// The command-line arguments that select this source alone.
    pub fn arguments(&self) -> [OsString; 2] {
        match self {
            Self::Folder(folder) => ["--".into(), folder.into()],
            Self::Generated(recipe) => ["--generated".into(), recipe.name.into()],
        }
    }
}

impl Selection {
    /// The chosen page sets.
    pub fn sources(&self) -> Result<Vec<Source<'_>>> {
        let folders = self.folders.iter().map(|folder| Source::Folder(folder));
        let recipes = named(recipes(), &self.generated, "generated set", |each| each.name)?;
        let sources: Vec<_> = folders.chain(recipes.into_iter().map(Source::Generated)).collect();
        ensure!(!sources.is_empty(), "name a folder of pages, or use --generated");
        Ok(sources)
    }

    /// The chosen ones of `workloads`, each with its chosen entrants.
    pub fn workloads(&self, mut workloads: Vec<Workload>) -> Result<Vec<Workload>> {
        if self.workload.is_empty() {
            workloads.retain(|workload| workload.by_default);
        } else {
            workloads = named(workloads, &self.workload, "workload", |each| each.name)?;
        }
        for name in &self.implementation {
            let mut entrants = workloads.iter().flat_map(|workload| &workload.entrants);
            ensure!(
                entrants.any(|entrant| entrant.name == *name),
                "no chosen workload has an implementation named `{name}`; `bench --list` shows them"
            );
        }
        if !self.implementation.is_empty() {
            for Workload { entrants, .. } in &mut workloads {
                entrants.retain(|entrant| self.implementation.contains(&entrant.name));
            }
            workloads.retain(|workload| !workload.entrants.is_empty());
        }
        Ok(workloads)
    }
}

/// The items with one of these names, of which `all` stands for every one.
fn named<T>(
    mut items: Vec<T>,
    names: &[String],
    kind: &str,
    name_of: fn(&T) -> &str,
) -> Result<Vec<T>> {
    let matches = |item: &T, name: &String| name == "all" || name == name_of(item);
    for name in names {
        ensure!(
            items.iter().any(|item| matches(item, name)),
            "no {kind} is named `{name}`; `bench --list` shows them"
        );
    }
    items.retain(|item| names.iter().any(|name| matches(item, name)));
    Ok(items)
}
