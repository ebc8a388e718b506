"""Templates that the apps above this one add to an ad's page, as they start."""

AD_PANELS: list[str] = []
