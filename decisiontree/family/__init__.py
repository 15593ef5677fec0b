"""The rest of the family (sections 2 and 8), each as a small change to the shared parts.

Where the sources only name an idea, the definition is ours, and the docstring says so. We do
not claim to match any of the original programs.

One tree       members lists them: cls, ACLS, assistant, sliq, sprint, smallest
Rules          the folder `rules`
Several trees  hierarchy, structured, per_class, boosting
Around a tree  consultation, costs, shapiro, validation, winnowing
Another kind   decisions
"""
