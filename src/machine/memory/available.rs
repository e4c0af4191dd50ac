//! How much memory Linux will really let this process touch.
//!
//! That is the least of what the machine has free and what each enclosing control group has left.
//! Schedulers such as Slurm put the limit on a group above the process's own, in either version of
//! the cgroup interface. The `sysinfo` crate reads those too, but only from Rust 1.95 on.

use std::ffi::OsString;
use std::fs::{read, read_to_string};
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

/// What one version of the cgroup interface calls things.
struct Version {
    file_system: &'static str,
    /// The name in a list of controllers; version 2 has none.
    controller: &'static str,
    /// Each limit's file, and the label of its line there.
    limits: [(&'static str, &'static str); 2],
    /// The lines of `memory.stat` with the memory that cannot be given back, unlike cached files:
    /// the processes' own, and the files of a tmpfs.
    usage_labels: [&'static str; 2],
}

const VERSIONS: [Version; 2] = [
    Version {
        file_system: "cgroup",
        controller: "memory",
        // `hierarchical_memory_limit` includes the groups above, which a container may not see.
        limits: [("memory.limit_in_bytes", ""), ("memory.stat", "hierarchical_memory_limit ")],
        usage_labels: ["total_rss ", "total_shmem "],
    },
    Version {
        file_system: "cgroup2",
        controller: "",
        // Past `memory.high` a process is not killed, but slowed almost to a halt.
        limits: [("memory.max", ""), ("memory.high", "")],
        usage_labels: ["anon ", "shmem "],
    },
];

/// The bytes available; `None` where the system does not tell.
pub(super) fn available() -> Option<u64> {
    available_by(Path::new("/proc"))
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
            let read = |(file, label): (&str, &str)| number_after(&group.join(file), label);
            let limit = self.limits.into_iter().filter_map(read).min()?;
            let used =
                self.usage_labels.into_iter().filter_map(|label| read(("memory.stat", label)));
            Some(used.fold(limit, u64::saturating_sub))
        };
        let groups = own_group.ancestors().take_while(|group| group.starts_with(&mount_point));
        groups.filter_map(left_in).min()
    }

    /// The folder where the groups are mounted, and that of this process's group.
    ///
    /// Both files are read as bytes, since any name in them need not be UTF-8.
    fn folders(&self, proc: &Path) -> Option<(PathBuf, PathBuf)> {
        let groups = read(proc.join("self/cgroup")).ok()?;
        let group = split(&groups, b'\n').find_map(|line| self.group_in(line))?;
        let mounts = read(proc.join("self/mountinfo")).ok()?;
        split(&mounts, b'\n').find_map(|line| {
            let (root, mount_point) = self.mount_in(line)?;
            let own_group = mount_point.join(group.strip_prefix(root).ok()?);
            Some((mount_point, own_group))
        })
    }

    /// The group in a line like `4:memory:/slurm/job_7/step_0`, if it is of this version.
    fn group_in(&self, line: &[u8]) -> Option<PathBuf> {
        let fields: Vec<&[u8]> = line.splitn(3, |&byte| byte == b':').collect();
        let [_, controllers, group] = fields[..] else { return None };
        self.is_among(controllers).then(|| OsString::from_vec(group.into()).into())
    }

    /// The topmost group that is mounted, and its folder, if the line is of this version.
    /// A line is like `30 25 0:26 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory`.
    fn mount_in(&self, line: &[u8]) -> Option<(PathBuf, PathBuf)> {
        let fields: Vec<&[u8]> = split(line, b' ').collect();
        let [_, _, _, root, mount_point, .., file_system, _, options] = fields[..] else {
            return None;
        };
        let has_controller = self.controller.is_empty() || self.is_among(options);
        if file_system != self.file_system.as_bytes() || !has_controller {
            return None;
        }
        Some((unescaped(root), unescaped(mount_point)))
    }

    fn is_among(&self, controllers: &[u8]) -> bool {
        split(controllers, b',').any(|name| name == self.controller.as_bytes())
    }
}

fn split(bytes: &[u8], separator: u8) -> impl Iterator<Item = &[u8]> {
    bytes.split(move |&byte| byte == separator)
}

/// A path of `mountinfo`, where three octal digits after a backslash stand for a byte.
fn unescaped(field: &[u8]) -> PathBuf {
    let octal = |digits: &[u8]| u8::from_str_radix(str::from_utf8(digits).ok()?, 8).ok();
    let mut pieces = split(field, b'\\');
    let mut path = pieces.next().unwrap_or_default().to_vec();
    for piece in pieces {
        let (digits, rest) = piece.split_at(piece.len().min(3));
        path.extend(octal(digits));
        path.extend(rest);
    }
    OsString::from_vec(path).into()
}

/// The number after `label`, on the first line of the file that starts with it.
fn number_after(path: &Path, label: &str) -> Option<u64> {
    let text = read_to_string(path).ok()?;
    let after_label = text.lines().find_map(|line| line.strip_prefix(label))?;
    after_label.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: [&str; 2] = ["4:cpu,memory:", "cgroup x rw,memory"];
    const VERSION_2: [&str; 2] = ["0::", "cgroup2 x rw"];

    /// What is available to a process in the group `job/step`, on a machine with 50 KiB free.
    fn available_with([group, mount]: [&str; 2], files: &[(&str, &str)]) -> Option<u64> {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        };
        let root = folder.path().display();
        write("meminfo", "MemTotal: 99 kB\nMemAvailable:  50 kB\n");
        write("self/cgroup", &format!("9:name=systemd:/\n{group}/host/job/step\n"));
        write("self/mountinfo", &format!("1 2 0:3 /host {root}/groups rw shared:1 - {mount}\n"));
        files.iter().for_each(|(name, text)| write(&format!("groups/{name}"), text));
        available_by(folder.path())
    }

    #[test]
    fn the_tightest_enclosing_limit_counts_less_what_cannot_be_reclaimed() {
        assert_eq!(available_with(VERSION_2, &[("job/memory.max", "max")]), Some(50 * 1024));
        let files = [
            ("job/step/memory.limit_in_bytes", "922337203685"),
            ("job/memory.limit_in_bytes", "9000\n"),
            ("job/memory.stat", "total_cache 5000\ntotal_rss 1000\ntotal_shmem 3000\n"),
        ];
        assert_eq!(available_with(VERSION_1, &files), Some(5000));
        let files = [
            ("job/step/memory.max", "max"),
            ("job/memory.max", "9000\n"),
            ("job/memory.stat", "anon 1000\nfile 5000\nshmem 3000\nshmem_thp 7\n"),
        ];
        assert_eq!(available_with(VERSION_2, &files), Some(5000));
    }

    #[test]
    fn names_may_have_escapes_and_any_bytes() {
        let folder = tempfile::tempdir().unwrap();
        let group = folder.path().join(OsString::from_vec(b"my groups/j\xf6b".into()));
        std::fs::create_dir_all(&group).unwrap();
        std::fs::write(group.join("memory.max"), "7000").unwrap();
        std::fs::create_dir(folder.path().join("self")).unwrap();
        std::fs::write(folder.path().join("self/cgroup"), b"0::/a\\x2db.slice/j\xf6b\n").unwrap();
        let root = folder.path().display();
        let own = format!(r"1 2 0:3 /a\134x2db.slice {root}/my\040groups rw - cgroup2 x rw");
        let mounts = [b"4 5 0:6 / /mnt/caf\xe9 rw - ext4 x rw\n", own.as_bytes()].concat();
        std::fs::write(folder.path().join("self/mountinfo"), mounts).unwrap();
        assert_eq!(available_by(folder.path()), Some(7000));
    }

    #[test]
    fn a_high_mark_and_a_limit_out_of_sight_count_too() {
        let files = [("job/memory.max", "max"), ("job/memory.high", "7000")];
        assert_eq!(available_with(VERSION_2, &files), Some(7000));
        let files = [
            ("job/step/memory.limit_in_bytes", "922337203685"),
            ("job/step/memory.stat", "hierarchical_memory_limit 7000\ntotal_rss 1000\n"),
        ];
        assert_eq!(available_with(VERSION_1, &files), Some(6000));
    }
}
