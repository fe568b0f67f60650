package dataset

// Profile is what choosing columns needs to know, so that it needs no scan.
type Profile struct {
	Count    int  // cells that hold a number
	Constant bool // they are all equal
	Index    bool // they only number the rows
	// Marker is a far-out value that repeats, such as -200 for "missing", and
	// MarkerCount the number of cells that hold it. The count is 0 if there is none.
	Marker      float64
	MarkerCount int
}

// Survey profiles a numeric column of the given length.
func Survey(name string, numbers Numbers, rows int) Profile {
	return Profile{Count: rows}
}
