package player

import (
	"slices"
	"strings"

	"stairstep/core/errand"
	"stairstep/core/settings"
	"stairstep/core/words"
)

// Download exports the figure and saves the file.
func (p *Player) Download(format string) {
	p.Export(format, func(file errand.File, err error) {
		if err == nil {
			p.host.Call(errand.Save, file, nil, nil, func(err error) {
				if p.Fail(err) == nil {
					p.Share.Said, p.Stale = "Saved "+file.Name+".", true
				}
			})
		}
	})
}

// Export makes a file in one of the errand.Formats.
func (p *Player) Export(format string, done func(errand.File, error)) {
	i := slices.IndexFunc(errand.Formats, func(f errand.Format) bool { return f.Name == format })
	if i < 0 {
		var names []string
		for _, f := range errand.Formats {
			names = append(names, f.Name)
		}
		done(errand.File{}, p.Fail(words.Error("format cannot be {}: it must be one of {}", words.Quote(format), strings.Join(names, ", "))))
		return
	}
	s, share := p.shared(), &p.Share
	request := errand.Picture{Format: format, Figure: p.portable(s), Theme: p.themeFor(s), Font: p.Surroundings.Font, Share: p.Position()}
	holdsData := format == "python" || request.Figure.Table != nil && (format == "json" || format == "html")
	if err := errand.CheckSize(p.Experiment.Data); err != nil && holdsData {
		done(errand.File{}, p.Fail(err))
		return
	}
	if p.Zoomed {
		request.Map = p.mapWindow
	}
	serial++
	job, file, cancel := serial, errand.File{}, func() {}
	finish := func(err error) {
		if delete(share.exports, job); len(share.exports) == 0 {
			share.doing = ""
		}
		file.Name, p.Stale = "stairstep."+errand.Formats[i].Extension, true
		if _, mishap := err.(Mishap); mishap {
			err = p.Fail(err, Way{"Try again", func() { p.Dismiss(); p.Download(format) }})
		} else if err != errCancelled {
			err = p.Fail(err)
		}
		done(file, err)
	}
	if share.exports == nil {
		share.exports = map[int]func(){}
	}
	share.doing, share.progress, share.Said, p.Stale = "Making the "+errand.Formats[i].Label, 0, "", true
	share.exports[job] = func() { cancel(); finish(errCancelled) }
	cancel = p.host.Call(errand.Export, request, &file, func(part float64) { share.progress, p.Stale = part, true }, func(err error) {
		if err != nil || format != "html" {
			finish(err)
			return
		}
		cancel = p.host.Call(errand.Bundle, errand.Page{Document: file, Assets: assets(s, request.Figure.Table != nil)}, &file, nil, finish)
	})
}

// assets is what a single file needs, to do offline what its settings show.
func assets(s settings.Settings, ownData bool) []string {
	names := []string{"player.wasm"}
	if ownData || s.Shows("more") || s.Shows("data") {
		names = append(names, "reader.wasm")
	}
	if s.Shows("more") || s.Shows("charts") || s.Shows("sweep") {
		names = append(names, "charts.wasm", "echarts.js")
	}
	return names
}

// CancelExport cancels the exports that are under way.
func (p *Player) CancelExport() {
	for _, cancel := range p.Share.exports {
		cancel()
	}
}
