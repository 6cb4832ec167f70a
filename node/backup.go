package node

func (*Node) addBackup() error { return nil }

// BackupStatus is the state of the backup.
type BackupStatus struct{}

type backupServices struct{}
