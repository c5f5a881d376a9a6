from django.urls import reverse

AUTUMN = {"name": "Autumn", "first_day": "2026-09-01", "last_day": "2026-12-18"}
SPRING = {"name": "Spring", "first_day": "2027-01-05", "last_day": "2027-03-26"}


def save(client, school, *terms, **fields):
    form = {"name": "Vale", "time_zone": "Europe/Paris", "language": "fr", "retention_months": 6}
    form |= {
        "terms-TOTAL_FORMS": len(terms) + 1,
        "terms-INITIAL_FORMS": sum("id" in term for term in terms),
    }
    for number, term in enumerate(terms):
        form |= {f"terms-{number}-{name}": value for name, value in term.items()}
    page = client.post(reverse("school-settings", args=[school.pk]), form | fields)
    school.refresh_from_db()
    return page


def test_settings_and_terms_are_saved(client, admin, school):
    save(client, school, SPRING, AUTUMN)
    assert (school.name, school.time_zone, school.language) == ("Vale", "Europe/Paris", "fr")
    assert school.audit_entries.get().facts == {"months": 6}
    autumn, spring = school.terms.all()
    save(client, school, AUTUMN | {"id": autumn.pk, "DELETE": "on"}, SPRING | {"id": spring.pk})
    assert list(school.terms.all()) == [spring]


def test_a_mistake_is_named_and_nothing_is_saved(client, admin, school):
    early = SPRING | {"first_day": "2026-12-18"}
    assert "Autumn and Spring overlap" in save(client, school, AUTUMN, early).text
    assert "before the first day" in save(client, school, AUTUMN | {"last_day": "2020-01-01"}).text
    assert "greater than or equal to 1" in save(client, school, retention_months=0).text
    assert "valid choice" in save(client, school, time_zone="Mars/Olympus").text
    assert (school.name, school.terms.count()) == ("Hill School", 0)


def test_a_term_with_no_visible_name_is_named_by_its_months(client, admin, school):
    save(client, school, AUTUMN | {"name": "\u200b\u202e"})
    assert school.terms.get().name == "Sep 2026 – Dec 2026"


def test_invisible_names_and_impossible_years_are_refused(client, admin, school):
    blank = "\u200b\u202e"
    assert "required" in save(client, school, name=blank).text
    assert "required" in client.post(reverse("account"), {"name": blank, "email": admin.email}).text
    for days in {"first_day": "0001-01-01"}, {"last_day": "9999-12-31"}:
        assert "The year must be between" in save(client, school, AUTUMN | days).text
    assert (school.name, school.terms.count()) == ("Hill School", 0)
