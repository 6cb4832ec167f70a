package links

import (
	"context"
	"slices"

	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/links"
)

// CheckAssociationFiles checks each file of an account once, for all of its apps. A node that
// is offline fetches nothing, and finds only what it knows itself: a domain that has moved, or a full file.
func (s *Service) CheckAssociationFiles(ctx context.Context, account accounts.Account) (files []CheckedFile, err error) {
	if err := s.replica.DB.View(ctx, func(q storage.Querier) (err error) {
		files, err = s.filesOfAccount(q, account)
		return err
	}); err != nil {
		return nil, err
	}
	if s.FileChecker != nil {
		s.FileChecker.Check(ctx, files)
	}
	return files, ctx.Err()
}

func (s *Service) filesOfAccount(q storage.Querier, account accounts.Account) (files []CheckedFile, err error) {
	apps, err := links.Apps(q, account.ID)
	if err != nil {
		return nil, err
	}
	served, err := ReadAssociationFiles(q, s.hosts, account)
	if err != nil {
		return nil, err
	}
	for _, app := range apps {
		for _, file := range filesToCheck(s.hosts, account, app) {
			if file.Host == s.hosts.LinkHosts(account)[0] && served.leavesOut(file, app) {
				file.Problem = "It is full, and leaves out an app."
			}
			files = mergeFile(files, file)
		}
	}
	domains, err := links.Domains(q, account.ID)
	for _, domain := range domains {
		files = heedDomain(files, domain)
	}
	return files, err
}

func (f AssociationFiles) leavesOut(file CheckedFile, app links.App) bool {
	if file.Platform == appleFile {
		return f.apple[app.ID]
	}
	return f.android[app.ID]
}

// mergeFile makes one check of a URL's, which passes if all of them would.
func mergeFile(files []CheckedFile, file CheckedFile) []CheckedFile {
	i := slices.IndexFunc(files, func(other CheckedFile) bool { return other.URL == file.URL })
	if i < 0 {
		return append(files, file)
	}
	earlier := files[i].lists
	files[i].lists = func(body []byte) bool { return earlier(body) && file.lists(body) }
	if file.Problem != "" {
		files[i].Problem = file.Problem
	}
	return files
}

// heedDomain drops the files of a domain that its owner has removed. One that has moved is deleted in a week, whatever answers there.
func heedDomain(files []CheckedFile, domain links.Domain) []CheckedFile {
	if domain.RemovedAt != 0 {
		return slices.DeleteFunc(files, func(file CheckedFile) bool { return file.Host == domain.Hostname })
	}
	for i := range files {
		if files[i].Host == domain.Hostname && domain.Status == links.DomainMoved {
			files[i].Problem = "The domain no longer points to Tapline. Check its DNS records."
		}
	}
	return files
}
