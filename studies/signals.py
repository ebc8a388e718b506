"""How studies tell the apps above them. Those of a study send `study`, in the transaction."""

from django.dispatch import Signal

# The library has new files.
ads_imported = Signal()

# The study finished or was closed, or its verified answers changed after that.
results_changed = Signal()

# Somebody finished a block of a study that is still running.
block_finished = Signal()

# A participant's answers are gone, and so must everything be that still holds them.
answers_erased = Signal()
