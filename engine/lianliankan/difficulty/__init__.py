"""How hard a board is: the *risk* of getting stuck, and the effort of finding pairs, or *par*."""
