//! How much memory this process may use before the system refuses more or kills it.

use sysinfo::{MemoryRefreshKind, System};

/// Half of the machine's memory, or of the process's own limit where that is less.
pub fn default_memory() -> u64 {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // Zero means that the system does not say.
    let most = Some(system.total_memory()).filter(|&bytes| bytes > 0).unwrap_or(4 << 30);
    #[cfg(target_os = "linux")]
    let most = linux::limits().fold(most, u64::min);
    most / 2
}

/// `sysinfo` reads the root cgroup only, but SLURM and systemd set their limits further down.
#[cfg(target_os = "linux")]
mod linux {
    use std::fs::read_to_string;
    use std::path::Path;

    use rustix::process::{Resource, getrlimit};

    /// The limits of `ulimit -v` and `ulimit -d`, which some schedulers use, and that of the cgroups.
    pub fn limits() -> impl Iterator<Item = u64> {
        let [groups, mounts] =
            ["/proc/self/cgroup", "/proc/self/mountinfo"].map(|file| read_to_string(file).unwrap_or_default());
        let ulimits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
        ulimits.into_iter().chain([cgroup_limit(&groups, &mounts)]).flatten()
    }

    /// The lowest limit of the process's cgroup and those above it. The arguments are in the formats of proc(5).
    fn cgroup_limit(groups: &str, mounts: &str) -> Option<u64> {
        mounts.lines().filter_map(|mount| limit_in_mount(groups, mount)).min()
    }

    fn limit_in_mount(groups: &str, mount: &str) -> Option<u64> {
        let has = |list: &str, item: &str| list.split(',').any(|other| other == item);
        let fields: Vec<&str> = mount.split(' ').collect();
        let [_, _, _, root, mount_point, .., "-", kind, _, options] = fields[..] else { return None };
        let (controller, files): (_, &[_]) = match kind {
            // Beyond `memory.high` a process is not killed, but slowed to a crawl.
            "cgroup2" => ("", &["memory.max", "memory.high"]),
            "cgroup" if has(options, "memory") => ("memory", &["memory.limit_in_bytes"]),
            _ => return None,
        };
        let mut memberships = groups.lines().filter_map(|line| line.split_once(':')?.1.split_once(':'));
        let (_, group) = memberships.find(|(controllers, _)| has(controllers, controller))?;
        // In a container, the mount may start at a group below the root.
        let folders = Path::new(group).strip_prefix(root).ok()?.ancestors();
        let paths =
            folders.flat_map(|folder| files.iter().map(move |file| Path::new(mount_point).join(folder).join(file)));
        // A group without a limit has no such file, or `max` in it.
        paths.filter_map(|path| read_to_string(path).ok()?.trim().parse().ok()).min()
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        /// The limit of a process in `groups`, where a hierarchy from `root` down is mounted and holds these files.
        fn limit(groups: &str, kind: &str, root: &str, files: &[(&str, &str)]) -> Option<u64> {
            let folder = tempfile::tempdir().unwrap();
            for (name, content) in files {
                let path = folder.path().join(name);
                std::fs::create_dir_all(path.parent().unwrap()).unwrap();
                std::fs::write(path, format!("{content}\n")).unwrap();
            }
            let mount = format!("40 36 0:36 {root} {} rw,relatime shared:9 - {kind}", folder.path().display());
            cgroup_limit(groups, &format!("22 1 8:1 / / rw - ext4 /dev/sda1 rw\n{mount}\n"))
        }

        #[test]
        fn the_lowest_limit_above_the_process_counts() {
            let (version_1, version_2) = ("cgroup cgroup rw,memory", "cgroup2 cgroup2 rw,nsdelegate");
            let slurm = [
                ("slurm/job_7/memory.max", "4000"),
                ("slurm/job_7/step_0/memory.max", "max"),
                ("slurm/job_8/memory.max", "1000"),
                ("slurm/job_9/memory.high", "3000"),
            ];
            assert_eq!(limit("0::/slurm/job_7/step_0\n", version_2, "/", &slurm), Some(4000));
            assert_eq!(limit("0::/slurm/job_9\n", version_2, "/", &slurm), Some(3000));
            assert_eq!(limit("0::/user.slice\n", version_2, "/", &slurm), None);

            let files = [("memory.limit_in_bytes", "9000"), ("job/memory.limit_in_bytes", "2000")];
            assert_eq!(limit("5:cpu:/\n4:memory:/job\n0::/\n", version_1, "/", &files), Some(2000));
            assert_eq!(limit("4:memory:/docker/1f\n", version_1, "/docker/1f", &files), Some(9000));
            assert_eq!(limit("4:memory:/docker/1f/job\n", version_1, "/docker/1f", &files), Some(2000));
        }
    }
}
