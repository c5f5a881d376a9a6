from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from classrooms import access
from classrooms.classes import actions
from classrooms.models import Class, Role


class NewClassForm(forms.ModelForm):  # type: ignore[type-arg]
    names = forms.CharField(label=_("Pupils"), widget=forms.Textarea)

    class Meta:
        model = Class
        fields = ["name", "age"]


@login_required
def new_class(request: HttpRequest, school_id: int) -> HttpResponse:
    membership = access.member(request, school_id, Role.TEACHER, Role.ADMIN)
    form = NewClassForm(request.POST or None)
    if form.is_valid():
        data = form.cleaned_data
        made = actions.create_class(membership.school, membership.user, data["name"], data["age"])
        lines = [line.strip().partition(" ") for line in data["names"].splitlines() if line.strip()]
        actions.add_pupils(made, [(given, family) for given, _space, family in lines])
        return redirect("class", made.pk)
    return render(request, "classrooms/classes/new.html", {"form": form})


@login_required
def class_page(request: HttpRequest, class_id: int) -> HttpResponse:
    return render(
        request, "classrooms/classes/class.html", {"class": access.managed_class(request, class_id)}
    )
