//! How much memory Linux will really let this process touch.
//!
//! That is the least of what the machine has free and what each enclosing control group has left.
//! Schedulers such as Slurm put the limit on a group above the process's own, in either version of
//! the cgroup interface. The `sysinfo` crate reads those too, but only from Rust 1.95 on.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};

/// What one version of the cgroup interface calls things.
struct Version {
    file_system: &'static str,
    /// The name in a list of controllers; version 2 has none.
    controller: &'static str,
    limit_file: &'static str,
    /// The line of `memory.stat` with the memory that cannot be given back, unlike cached files.
    usage_label: &'static str,
}

const VERSIONS: [Version; 2] = [
    Version {
        file_system: "cgroup",
        controller: "memory",
        limit_file: "memory.limit_in_bytes",
        usage_label: "total_rss ",
    },
    Version {
        file_system: "cgroup2",
        controller: "",
        limit_file: "memory.max",
        usage_label: "anon ",
    },
];

/// The bytes available; `None` where the system does not tell.
pub(super) fn available() -> Option<u64> {
    if cfg!(target_os = "linux") { available_by(Path::new("/proc")) } else { None }
}

fn available_by(proc: &Path) -> Option<u64> {
    let machine = number_after(&proc.join("meminfo"), "MemAvailable:").map(|kib| kib * 1024);
    VERSIONS.iter().filter_map(|version| version.left(proc)).chain(machine).min()
}

impl Version {
    /// The least that this process's group, or any group above it, has left.
    fn left(&self, proc: &Path) -> Option<u64> {
        let (mount_point, own_group) = self.folders(proc)?;
        let left_in = |group: &Path| {
            let limit = number_after(&group.join(self.limit_file), "")?;
            let used = number_after(&group.join("memory.stat"), self.usage_label);
            Some(limit.saturating_sub(used.unwrap_or(0)))
        };
        let groups = own_group.ancestors().take_while(|group| group.starts_with(&mount_point));
        groups.filter_map(left_in).min()
    }

    /// The folder where the groups are mounted, and that of this process's group.
    fn folders(&self, proc: &Path) -> Option<(PathBuf, PathBuf)> {
        let has_controller = |list: &str| list.split(',').any(|name| name == self.controller);
        // A line is like `4:memory:/slurm/job_7/step_0`.
        let groups = read_to_string(proc.join("self/cgroup")).ok()?;
        let group = groups.lines().find_map(|line| {
            let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
            has_controller(controllers).then_some(Path::new(group))
        })?;
        // A line is like `30 25 0:26 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory`.
        read_to_string(proc.join("self/mountinfo")).ok()?.lines().find_map(|line| {
            let fields: Vec<&str> = line.split(' ').collect();
            let [_, _, _, root, mount_point, .., file_system, _, options] = fields[..] else {
                return None;
            };
            let below_root = group.strip_prefix(root).ok()?;
            (file_system == self.file_system
                && (self.controller.is_empty() || has_controller(options)))
            .then(|| (mount_point.into(), Path::new(mount_point).join(below_root)))
        })
    }
}

/// The number after `label`, on the first line of the file that starts with it.
fn number_after(path: &Path, label: &str) -> Option<u64> {
    let text = read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_enclosing_limit_counts_in_both_versions() {
        for (group, mount, limit, usage, unlimited) in [
            ("4:cpu,memory:", "cgroup x rw,memory", "limit_in_bytes", "total_rss", "922337203685"),
            ("0::", "cgroup2 x rw", "max", "anon", "max"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let write = |name: &str, text: &str| {
                let path = folder.path().join(name);
                std::fs::create_dir_all(path.parent().unwrap()).unwrap();
                std::fs::write(path, text).unwrap();
            };
            write("meminfo", "MemTotal: 99 kB\nMemAvailable:  50 kB\n");
            assert_eq!(available_by(folder.path()), Some(50 * 1024));

            let root = folder.path().display();
            write("self/cgroup", &format!("9:name=systemd:/\n{group}/host/job/step\n"));
            write(
                "self/mountinfo",
                &format!("1 2 0:3 /host {root}/groups rw shared:1 - {mount}\n"),
            );
            write(&format!("groups/job/step/memory.{limit}"), unlimited);
            write(&format!("groups/job/memory.{limit}"), "9000\n");
            write("groups/job/memory.stat", &format!("cache 5000\n{usage} 1000\n"));
            assert_eq!(available_by(folder.path()), Some(8000));
        }
    }
}
