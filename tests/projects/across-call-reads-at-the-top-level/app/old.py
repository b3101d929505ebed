def public(view): return view
