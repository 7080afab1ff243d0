# The pictures in the README and docs/screens.md, taken from the real binary in tmux.
captures: build/contract-lens
	CONTRACT_LENS=$(CURDIR)/$< $(PYTHON) -m tests.screen.captures

.PHONY: captures
