"""The model as users meet it in Python. Each method hands over to the module that does the job."""

from sortal.model.parts import Parts


class Model(Parts):
    """What Sortal learnt. Get one from `sortal.learn`, `sortal.learn_pairs` or `sortal.load`."""


load = Model.load
