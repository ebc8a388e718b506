import pytest

from labels.signals import study_analysed
from modeling.receivers import model_the_study


@pytest.fixture
def no_modelling():
    """For studies whose ads have no files to train on."""
    study_analysed.disconnect(model_the_study)
    yield
    study_analysed.connect(model_the_study)
