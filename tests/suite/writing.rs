//! Nothing is lost when a file is written.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::running::{run_in, stdout, words};

fn status_of_a_write_too_large(folder: &std::path::Path) -> Option<i32> {
    let script = r#"trap '' XFSZ; ulimit -f 8; exec "$0" export matrix -o old.csv"#;
    let output = Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_chutes")])
        .current_dir(folder)
        .output()
        .unwrap();
    output.status.code()
}

#[test]
fn a_write_that_fails_half_way_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.csv"), "old").unwrap();
    assert_eq!(status_of_a_write_too_large(folder.path()), Some(1));
    assert_eq!(fs::read_to_string(folder.path().join("old.csv")).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_write_goes_through_a_link_and_keeps_the_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let real = folder.path().join("real.toml");
    fs::write(&real, "old").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, folder.path().join("link.toml")).unwrap();
    assert_eq!(run_in(folder.path(), &words("export board -o link.toml"), b"").status, 0);
    assert_eq!(fs::read_to_string(&real).unwrap(), stdout("export board"));
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_failed_write_into_a_linked_file_puts_the_old_content_back() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.csv"), "old").unwrap();
    fs::hard_link(folder.path().join("old.csv"), folder.path().join("twin.csv")).unwrap();
    assert_eq!(status_of_a_write_too_large(folder.path()), Some(1));
    assert_eq!(fs::read_to_string(folder.path().join("twin.csv")).unwrap(), "old");
}

#[test]
fn an_input_is_replaced_by_nothing_but_a_board() {
    let folder = tempfile::tempdir().unwrap();
    let status = |line: &str| run_in(folder.path(), &words(line), b"").status;
    fs::write(folder.path().join("ours.csv"), "4,95\n").unwrap();
    symlink("ours.csv", folder.path().join("link.svg")).unwrap();
    assert_eq!(status("export distribution --board ours.csv -o ./ours.csv"), 1);
    assert_eq!(status("show --board ours.csv -o link.svg"), 1);
    assert_eq!(fs::read_to_string(folder.path().join("ours.csv")).unwrap(), "4,95\n");
    assert_eq!(status("export board -o a.toml"), 0);
    assert_eq!(status("export board --board a.toml --jump 2:9 -o a.toml"), 0);
}

#[test]
fn neither_a_guess_nor_a_missed_design_replaces_its_input() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), &words(line), b"");
    let mine = "squares = 30\njumps = [[3, 22]]\n[rules]\novershoot = 'win'\n";
    fs::write(folder.path().join("mine.toml"), mine).unwrap();
    assert_eq!(run("import mine.toml -o ./mine.toml").status, 1);
    let missed = run("design --board mine.toml --edits 1 --mean 1 -o mine.toml");
    assert!(missed.status == 3 && missed.stdout.starts_with("format = 1"), "{}", missed.stderr);
    assert_eq!(fs::read_to_string(folder.path().join("mine.toml")).unwrap(), mine);
    assert_eq!(run("design --board mine.toml --edits 1 --shortest -o mine.toml").status, 0);
    assert_ne!(fs::read_to_string(folder.path().join("mine.toml")).unwrap(), mine);
}

#[test]
fn a_board_is_changed_in_place_only_if_nothing_in_its_file_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    for (extra, is_lost) in [
        ("# For Fridays", true),
        ("name = 'Ours' # not theirs", true),
        ("author = 'Class 4'", true),
        ("ladders = [{from = 4, to = 9, colour = 'red'}]", true),
        ("ladders = [{from = 4, to = 9, name = 'Kind deed'}]", true),
        ("description = 'C:\\' # it's ours", true),
        ("ladders = [{from = 4, to = 9}]", false),
        ("name = 'Board #2'", false),
        ("format = 1\ndie = '1:2,5,3'", false),
        ("description = \"\"\"\n# For Fridays\n\"\"\"", false),
    ] {
        let mine = format!("squares = 30\nchutes = [[22, 3]]\n{extra}\n");
        for command in ["export board --jump 2:8", "design --edits 1 --shortest"] {
            fs::write(&path, &mine).unwrap();
            let line = format!("{command} --board mine.toml -o ./mine.toml");
            let run = run_in(folder.path(), &words(&line), b"");
            assert_eq!(
                run.stderr.contains("line 3: a comment or an ignored key"),
                is_lost,
                "{extra}"
            );
            assert_eq!(run.status, i32::from(is_lost), "{}", run.stderr);
            assert_eq!(fs::read_to_string(&path).unwrap() == mine, is_lost, "{extra}");
        }
    }
}

#[test]
fn a_file_that_cannot_be_written_is_refused_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("folder.toml")).unwrap();
    symlink("loop.toml", folder.path().join("loop.toml")).unwrap();
    for (name, cause) in [("folder.toml", "is a folder"), ("loop.toml", "loop")] {
        let run = run_in(
            folder.path(),
            &words(&format!("design --jumps 2 --mean 1.01 --seconds 3600 -o {name}")),
            b"",
        );
        assert!(
            run.status == 1 && run.stderr.contains(cause) && run.stdout.is_empty(),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn a_dangling_link_is_followed_and_hard_links_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    symlink("new.toml", path("link.toml")).unwrap();
    assert_eq!(run_in(folder.path(), &words("export board -o link.toml"), b"").status, 0);
    assert!(path("link.toml").is_symlink() && path("new.toml").is_file());
    fs::hard_link(path("new.toml"), path("twin.toml")).unwrap();
    assert_eq!(
        run_in(folder.path(), &words("export board --board mini -o new.toml"), b"").status,
        0
    );
    assert_eq!(fs::read_to_string(path("twin.toml")).unwrap(), stdout("export board --board mini"));
}

/// Permissions do not bind the superuser, who therefore runs the program as someone else.
#[test]
fn a_writable_file_in_a_read_only_folder_is_written_and_keeps_its_owner() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("board.toml");
    let program = folder.path().join("chutes");
    fs::write(&file, "old").unwrap();
    assert!(
        Command::new("cp")
            .arg(env!("CARGO_BIN_EXE_chutes"))
            .arg(&program)
            .status()
            .unwrap()
            .success()
    );
    let mut command = Command::new(program);
    if fs::metadata(&file).unwrap().uid() == 0 {
        std::os::unix::fs::chown(&file, Some(65_534), Some(65_534)).unwrap();
        assert_eq!(run_in(folder.path(), &words("export board -o board.toml"), b"").status, 0);
        assert_eq!(fs::metadata(&file).unwrap().uid(), 65_534);
        command.uid(65_534).gid(65_534);
    }
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o555)).unwrap();
    let status = command
        .args(words("export board --board mini -o board.toml"))
        .current_dir(&folder)
        .status();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
    assert!(status.unwrap().success());
    assert_eq!(fs::read_to_string(&file).unwrap(), stdout("export board --board mini"));
}

/// The search catches Ctrl-C from before the board's warning is shown.
#[test]
fn ctrl_c_in_design_writes_the_best_board_so_far() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_chutes"))
        .args(words("design --board mini --jump 2:9 --edits 2 --mean 1.01 --seconds 3600"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap());
    said.read_line(&mut String::new()).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(chutes::Setup::read(&output.stdout, "best.toml").unwrap().build().is_ok());
}

#[test]
fn ctrl_c_while_games_are_written_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_chutes"))
        .args(words("simulate --board mini --games 1e7 --each games.csv"))
        .current_dir(folder.path())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let files = || fs::read_dir(folder.path()).unwrap().flatten();
    while !files().any(|file| file.metadata().is_ok_and(|file| file.len() > 0)) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!((child.wait().unwrap().code(), files().count()), (Some(130), 0));
}
