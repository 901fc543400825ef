package resolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/entrobench/entrobench/sdk/spec"
	"github.com/entrobench/entrobench/sdk/wire"
)

func isPath(name string) bool {
	return name == "." || strings.ContainsAny(name, "/"+string(filepath.Separator))
}

// find returns the offers of one name: an encoder, an estimator or both.
func (r *Resolver) find(ctx context.Context, name string, at site) (*Executable, []*wire.Offer, error) {
	if isPath(name) {
		return r.findByPath(ctx, name, at)
	}
	// No outside program is started unless the built-in plugins lack the name.
	if wire.ServesBuiltin {
		own, err := r.executable(ctx, r.launcher.Self, nil)
		if err != nil {
			return nil, nil, err
		}
		if offers := own.named(name); offers != nil {
			return own, offers, nil
		}
	}
	installed, problems := r.Installed(ctx)
	var names []string
	for _, e := range installed {
		if offers := e.named(name); offers != nil {
			return e, offers, nil
		}
		names = append(names, e.names()...)
	}
	err := spec.Unknown("plugin", name, names)
	if _, statErr := os.Stat(at.path(name)); statErr == nil {
		err = fmt.Errorf("%w To run the one in this folder, write ./%s", err, name)
	}
	return nil, nil, errors.Join(append([]error{err}, problems...)...)
}

func (r *Resolver) findByPath(ctx context.Context, text string, at site) (*Executable, []*wire.Offer, error) {
	path, name := splitPick(text)
	if at.tree != nil && holdsGo(at.path(path)) {
		if err := at.tree.Repoint(ctx, at.path(path), site{dir: at.dir}.path(path)); err != nil {
			return nil, nil, err
		}
	}
	e, err := r.executable(ctx, at.path(path), at.tree)
	if errors.Is(err, fs.ErrNotExist) && at.tree != nil {
		return nil, nil, fmt.Errorf("the build command did not make %s", path)
	}
	if err != nil {
		return nil, nil, err
	}
	names := e.names()
	if name == "" && len(names) > 1 {
		return nil, nil, fmt.Errorf("it offers %s; pick one, as in %s#%s", strings.Join(names, ", "), path, names[0])
	}
	offers := e.named(cmp.Or(name, names[0]))
	if offers == nil {
		return nil, nil, spec.Unknown("plugin", name, names)
	}
	return e, offers, nil
}

// splitPick splits path#name. A # in a folder's name is part of the path.
func splitPick(text string) (path, name string) {
	if i := strings.LastIndexAny(text, `#/\`); i >= 0 && text[i] == '#' {
		return text[:i], text[i+1:]
	}
	return text, ""
}

func (e *Executable) named(name string) (offers []*wire.Offer) {
	for _, o := range e.Offers {
		if strings.EqualFold(o.Name, name) {
			offers = append(offers, o)
		}
	}
	return offers
}

func (e *Executable) names() (names []string) {
	for _, o := range e.Offers {
		if !slices.Contains(names, o.Name) {
			names = append(names, o.Name)
		}
	}
	return names
}

// pickRole takes the first offer, unless the spec has role=.
func pickRole(offers []*wire.Offer, role spec.Arg) (*wire.Offer, error) {
	var roles []string
	for _, o := range offers {
		if role.Items == nil || strings.EqualFold(strings.Join(role.Items, ";"), o.Role()) {
			return o, nil
		}
		roles = append(roles, o.Role())
	}
	return nil, spec.Unknown("role", strings.Join(role.Items, ";"), roles)
}
