import pytest

from bot.errors import ByHand, NotAllowed, PlatformDown, Refusal, Rejected
from knowledge.model import State
from tests.bot.platforms.kubernetes.test_specs import FAILED, SPECS, container, template
from tests.fakes.kubernetes import open_on

KEY = "a1" * 10


@pytest.fixture
def cluster(cluster):
    cluster.add_oom_job("train-7", "ana")
    return cluster


def planned(cluster, id="train-7"):
    platform = open_on(cluster)
    [job] = platform.find(id)
    return platform, job, platform.plan_retry(job, KEY)


def retried(cluster, id="train-7"):
    platform, job, plan = planned(cluster, id)
    return platform.retry(job, plan, KEY)


def test_a_retry_is_the_same_work_for_the_same_owner_under_a_new_name(cluster):
    new = retried(cluster)
    assert (new.id, new.state) == ("training/train-7-retry-1", State.PENDING)
    assert new.owner.account == "ana"
    [sent] = cluster.created
    assert sent["spec"]["template"]["spec"] == cluster.job("train-7")["spec"]["template"]["spec"]
    assert sent["metadata"]["annotations"] == {
        "jobdoctor/owner": "ana",
        "jobdoctor/request": KEY,
        "jobdoctor/retry-of": "train-7",
    }


def test_a_plan_changes_nothing_and_names_the_account(cluster):
    *_, plan = planned(cluster)
    assert (plan.runs_as, plan.notes) == ("service account default in namespace training", ())
    assert {call.method for call in cluster.calls} == {"GET"}


def test_retries_count_up_whichever_of_them_is_retried(cluster):
    retried(cluster, cluster.end_job(retried(cluster).id))
    retried(cluster)
    assert cluster.created_jobs() == [f"train-7-retry-{count}" for count in (1, 2, 3)]


@pytest.mark.parametrize("case", ["oom", "indexed-one-rank"])
@pytest.mark.parametrize("name", ["a" * 61, "a" * 54 + ".b-c", "a" * 52 + "-retry-99"])
def test_a_long_name_is_shortened_to_one_that_the_server_takes(cluster, case, name):
    first = retried(cluster, cluster.load_capture(case, name=name))
    new = retried(cluster, cluster.end_job(first.id))
    assert new.name.count("-retry-") == 1


def test_what_controllers_change_does_not_void_a_plan(cluster):
    platform, job, plan = planned(cluster)
    stored = cluster.job("train-7")
    stored["spec"]["suspend"] = True
    stored["status"]["terminating"] = 1
    stored["metadata"]["annotations"]["seen-by"] = "a controller"
    platform.retry(job, plan, KEY)
    assert cluster.created[0]["spec"]["suspend"] is False


def test_a_changed_spec_voids_a_plan(cluster):
    platform, job, plan = planned(cluster)
    cluster.job("train-7")["spec"]["parallelism"] = 64
    with pytest.raises(Refusal, match="has changed"):
        platform.retry(job, plan, KEY)
    assert cluster.created == []


def test_another_job_with_the_same_name_is_not_retried(cluster):
    platform, job, plan = planned(cluster)
    cluster.delete_job("train-7")
    cluster.add_oom_job("train-7", "ana")
    with pytest.raises(Refusal, match="has been deleted"):
        platform.retry(job, plan, KEY)
    assert cluster.created == []


def test_a_lost_answer_is_not_sent_again_and_the_new_job_is_found(cluster):
    platform, job, plan = planned(cluster)
    assert platform.find_retry(job, plan, KEY) is None
    cluster.hang_up_after_create = True
    with pytest.raises(PlatformDown):
        platform.retry(job, plan, KEY)
    assert [call.method for call in cluster.calls].count("POST") == 1
    assert platform.find_retry(job, plan, KEY).name == "train-7-retry-1"
    assert platform.find_retry(job, plan, "b2" * 10) is None


def test_a_missing_right_is_named(cluster):
    cluster.forbidden.add("create")
    with pytest.raises(NotAllowed, match="cannot create"):
        retried(cluster)


def test_a_rejection_names_the_field_but_not_the_spec(cluster):
    cluster.job("train-7")["spec"]["template"]["spec"]["restartPolicy"] = "Always"
    with pytest.raises(Rejected, match="restartPolicy") as error:
        retried(cluster)
    assert "busybox" not in str(error.value)


def test_a_manual_selector_is_refused(cluster):
    cluster.job("train-7")["spec"]["manualSelector"] = True
    with pytest.raises(Refusal, match="manualSelector"):
        planned(cluster)


@pytest.mark.parametrize("host", ["train-7-0.peers", "train-7-$(INDEX).peers.training.svc"])
def test_pods_that_find_each_other_by_the_jobs_name_are_refused(cluster, host):
    pod = cluster.job("train-7")["spec"]["template"]["spec"]
    pod["subdomain"] = "peers"
    assert "Service" in planned(cluster)[2].notes[0]
    pod["containers"][0]["env"] = [{"name": "MASTER_ADDR", "value": host}]
    with pytest.raises(Refusal, match="host names"):
        planned(cluster)


def test_a_cron_jobs_child_is_copied_without_its_owner_and_the_plan_says_so(cluster):
    owner = {"apiVersion": "batch/v1", "kind": "CronJob", "name": "nightly", "controller": True}
    cluster.job("train-7")["metadata"]["ownerReferences"] = [owner]
    assert "CronJob nightly" in planned(cluster)[2].notes[0]
    retried(cluster)
    assert "ownerReferences" not in cluster.created[0]["metadata"]


def test_a_part_of_a_jobset_is_not_retried_alone(cluster):
    owner = {"apiVersion": "jobset.x-k8s.io/v1alpha2", "kind": "JobSet", "name": "big"}
    cluster.job("train-7")["metadata"]["ownerReferences"] = [{**owner, "controller": True}]
    with pytest.raises(Refusal, match="JobSet big"):
        planned(cluster)


def test_a_kueue_job_goes_back_through_its_queue(cluster):
    queue = {"kueue.x-k8s.io/queue-name": "team"}
    cluster.job("train-7")["metadata"]["labels"] |= queue | {
        "kueue.x-k8s.io/prebuilt-workload-name": "w"
    }
    assert retried(cluster).waiting_for == "admission to the queue team"
    assert cluster.created[0]["metadata"]["labels"] == queue | {"jobdoctor/request": KEY}


@pytest.mark.parametrize("word", SPECS)
@pytest.mark.parametrize("queue", [{}, {"kueue.x-k8s.io/queue-name": "team"}])
def test_every_kind_is_copied_whole_and_found_again(cluster, word, queue):
    cluster.add_workload(word, SPECS[word](), FAILED, labels=queue, finalizers=["operator"])
    platform, job, plan = planned(cluster, "bert")
    new = platform.retry(job, plan, KEY)
    assert (new.id, new.state) == (f"training/{word}/bert-retry-1", State.PENDING)
    assert platform.find_retry(job, plan, KEY).uid == new.uid
    [sent] = cluster.created
    assert set(sent["metadata"]) == {"name", "namespace", "labels", "annotations"}
    suspend = sent["spec"].pop("runPolicy", sent["spec"]).pop("suspend", None)
    assert suspend == (None if word in ("pod", "vcjob") else bool(queue))
    assert sent["spec"] == SPECS[word]()


@pytest.mark.parametrize(
    ("word", "tie", "left"),
    [
        ("rayjob", {"jobId": "bert-x7k2p"}, None),
        ("jobset", {"network": {"subdomain": "bert"}}, {}),
        ("jobset", {"network": {"subdomain": "peers"}}, {"subdomain": "peers"}),
        ("vcjob", {"volumes": [{"volumeClaimName": "data"}]}, [{"volumeClaimName": "data"}]),
        (
            "vcjob",
            {"volumes": [{"volumeClaimName": "bert-pvc-1", "volumeClaim": {"a": 1}}]},
            [{"volumeClaim": {"a": 1}}],
        ),
        ("pod", {"nodeName": "gpu-1"}, None),
        ("pod", {"volumes": [{"name": "kube-api-access-b2x4z"}, {"name": "a"}]}, [{"name": "a"}]),
        ("pod", {"schedulingGates": [{"name": "kueue.x-k8s.io/admission"}]}, []),
    ],
)
def test_only_what_belonged_to_the_first_run_is_left_out(cluster, word, tie, left):
    cluster.add_workload(word, SPECS[word]() | tie, FAILED)
    retried(cluster, "bert")
    assert cluster.created[0]["spec"].get(*tie) == left


@pytest.mark.parametrize(
    ("word", "longest"),
    [
        ("rayjob", 47),
        ("pytorchjob", 63 - len("-worker-1")),
        ("jobset", 63 - len("-worker-1-0-xxxxx")),
    ],
)
def test_a_copys_name_leaves_room_for_its_pods_names(cluster, word, longest):
    cluster.add_workload(word, SPECS[word](), FAILED, "a" * longest)
    assert len(retried(cluster, "a" * longest).name) <= longest


def test_a_job_that_names_its_own_master_gets_a_command_instead(cluster):
    spec = SPECS["pytorchjob"]()
    cluster.add_workload("pytorchjob", spec, FAILED)
    worker = spec["pytorchReplicaSpecs"]["Worker"]
    worker["template"] = template(container(args=["--cache=bert-worker-cache", "albert-master-0"]))
    planned(cluster, "bert")
    worker["template"] = template(container(args=["--rdzv=bert-master-0:29400"]))
    with pytest.raises(ByHand, match="host names") as refusal:
        planned(cluster, "bert")
    assert refusal.value.command.startswith("kubectl get pytorchjobs.kubeflow.org bert -n training")


def test_a_job_of_an_unknown_controller_is_left_to_it(cluster):
    owner = {"apiVersion": "nvidia.com/v1", "kind": "NemoTrainingJob", "name": "cust-1"}
    cluster.job("train-7")["metadata"]["ownerReferences"] = [owner | {"controller": True}]
    with pytest.raises(ByHand, match="NemoTrainingJob cust-1"):
        planned(cluster)


def test_a_live_job_is_not_run_again_but_a_recorded_success_can_be(cluster):
    with pytest.raises(Refusal, match="still running"):
        planned(cluster, cluster.add_running_job("train-8"))
    # The bot asks for this only if the job's log shows a failure.
    assert planned(cluster, cluster.end_job("train-7", "Complete"))
