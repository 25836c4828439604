BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0007');
CREATE TABLE alerts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	thread_id INTEGER NOT NULL, 
	destination VARCHAR NOT NULL, 
	parent_id INTEGER NOT NULL, 
	list_id INTEGER, 
	count INTEGER NOT NULL, 
	recovered INTEGER NOT NULL, 
	bonds JSON NOT NULL, 
	mentioned JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_alerts_list_id FOREIGN KEY(list_id) REFERENCES messages (id), 
	CONSTRAINT fk_alerts_parent_id FOREIGN KEY(parent_id) REFERENCES messages (id), 
	CONSTRAINT fk_alerts_thread_id FOREIGN KEY(thread_id) REFERENCES threads (id)
);
INSERT INTO "alerts" VALUES(1,1,'CALERTS',1,NULL,1,0,'["family shop/asked failed gpu_oom e3b0c44298fc", "sweep shop None ana asked failed gpu_oom e3b0c44298fc", "storm failed gpu_oom e3b0c44298fc"]','["UANA"]','2026-12-31 10:56:05.169935');
INSERT INTO "alerts" VALUES(2,2,'CALERTS',4,NULL,1,0,'["family shop/retried failed error 16b80b8b23f7", "sweep shop None ana retried failed error 16b80b8b23f7", "storm failed error 16b80b8b23f7"]','["UANA"]','2026-12-31 10:56:05.394309');
INSERT INTO "alerts" VALUES(3,3,'CALERTS',8,NULL,1,0,'["family shop/new failed error 1a32c03e8425", "sweep shop None ana new failed error 1a32c03e8425", "storm failed error 1a32c03e8425"]','["UANA"]','2026-12-31 10:58:05.850720');
INSERT INTO "alerts" VALUES(4,4,'CALERTS',11,13,2,0,'["family shop/40 failed disk_full 36a9e7f1c95b", "sweep shop None ben  failed disk_full 36a9e7f1c95b", "storm failed disk_full 36a9e7f1c95b"]','["UBEN"]','2026-12-31 10:58:06.014451');
INSERT INTO "alerts" VALUES(5,5,'CALERTS',14,NULL,1,0,'["family shop/odd failed error 24d0dfa8aa9c", "sweep shop None ana odd failed error 24d0dfa8aa9c", "storm failed error 24d0dfa8aa9c ana"]','["UANA"]','2026-12-31 10:58:06.228771');
INSERT INTO "alerts" VALUES(6,7,'CALERTS',24,NULL,1,0,'["family shop/unsent failed missing_dependency 4dde991dd65e", "sweep shop None ben unsent failed missing_dependency 4dde991dd65e", "storm failed missing_dependency 4dde991dd65e"]','["UBEN"]','2026-12-31 10:58:06.758873');
CREATE TABLE audit (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	at DATETIME NOT NULL, 
	event VARCHAR NOT NULL, 
	action VARCHAR NOT NULL, 
	person VARCHAR, 
	job VARCHAR, 
	request_id VARCHAR, 
	detail JSON NOT NULL
);
INSERT INTO "audit" VALUES(1,'2026-12-31 10:56:05.310494','requested','retry','UBEN','shop/asked','7299d02c050c6e3fce6f','{"item": "779ec4536bc7156503b8", "uid": "uid-1", "attempt": "1", "plan": {"spec_hash": "first", "runs_as": "its owner", "changes": [], "notes": [], "fix": null, "resumes": null, "deadline": null, "command": null, "loses_log": false, "family": null, "reruns": [], "ends": [], "knows_ends": true, "reason": null, "holds": [], "warning": null, "handles": {"memory": "4"}, "hold": null}, "ticked": true}');
INSERT INTO "audit" VALUES(2,'2026-12-31 10:56:05.524051','requested','retry','UANA','shop/retried','fddd1389bebde73c61ab','{"item": "df6e1cbacccd5fd4cc0d", "uid": "uid-2", "attempt": "1", "plan": {"spec_hash": "first", "runs_as": "its owner", "changes": [], "notes": [], "fix": null, "resumes": null, "deadline": null, "command": null, "loses_log": false, "family": null, "reruns": [], "ends": [], "knows_ends": true, "reason": null, "holds": [], "warning": null, "handles": {"memory": "4"}, "hold": null}, "ticked": true}');
INSERT INTO "audit" VALUES(3,'2026-12-31 10:56:05.531144','approved','retry','UANA','shop/retried','fddd1389bebde73c61ab','{"item": "df6e1cbacccd5fd4cc0d", "uid": "uid-2", "attempt": "1", "self_approved": true, "dry_run": false, "without_logs": false}');
INSERT INTO "audit" VALUES(4,'2026-12-31 10:56:05.566691','claimed','retry',NULL,'shop/retried','fddd1389bebde73c61ab','{"item": "df6e1cbacccd5fd4cc0d", "uid": "uid-2", "attempt": "1"}');
INSERT INTO "audit" VALUES(5,'2026-12-31 10:56:05.581139','done','retry',NULL,'shop/retried','fddd1389bebde73c61ab','{"item": "df6e1cbacccd5fd4cc0d", "uid": "uid-2", "attempt": "1", "outcome": "Retried as `shop/retried-r1`.", "started": "shop/retried-r1"}');
INSERT INTO "audit" VALUES(6,'2026-12-31 10:58:06.436900','corrected','lesson','UANA','shop/odd',NULL,'{"was": "unknown", "cause": "permission", "rule": null}');
INSERT INTO "audit" VALUES(7,'2026-12-31 10:58:06.556343','requested','lesson','UANA','shop/odd','taught-tqwwwkp','{"words": "teacher weights are under embargo", "cause": "permission", "advice": "Ask <!channel> to free {exit_code} [[today]]."}');
INSERT INTO "audit" VALUES(8,'2026-12-31 10:58:06.593598','approved','lesson','UOLU','shop/odd','taught-tqwwwkp','{"words": "teacher weights are under embargo", "cause": "permission", "advice": "Ask <!channel> to free {exit_code} [[today]].", "self_approved": false}');
CREATE TABLE bonds (
	"key" VARCHAR NOT NULL, 
	alert_id INTEGER NOT NULL, 
	alerts INTEGER NOT NULL, 
	until DATETIME NOT NULL, 
	CONSTRAINT pk_bonds PRIMARY KEY ("key"), 
	CONSTRAINT fk_bonds_alert_id FOREIGN KEY(alert_id) REFERENCES alerts (id)
);
INSERT INTO "bonds" VALUES('a91006ccceae86080b65834210797ef4',1,1,'2027-01-01 10:56:05.194876');
INSERT INTO "bonds" VALUES('52cac23970d7e5fa834629cc65e25071',1,1,'2026-12-31 11:26:05.196250');
INSERT INTO "bonds" VALUES('92ac1720aa46a7cc5e353b0dbf176327',1,1,'2026-12-31 10:58:05.196793');
INSERT INTO "bonds" VALUES('66d2df47194af9d7da9b916f97533c5c',2,1,'2027-01-01 10:56:05.401999');
INSERT INTO "bonds" VALUES('136101e043d544d61fd7e0ea155e017d',2,1,'2026-12-31 11:26:05.402634');
INSERT INTO "bonds" VALUES('1857e8e439c98e11a3d1137b0e61ffc2',2,1,'2026-12-31 10:58:05.403247');
INSERT INTO "bonds" VALUES('33a14774bb464d6c19a034f7772a93d6',3,1,'2027-01-01 10:58:05.867101');
INSERT INTO "bonds" VALUES('7aa71ff25cce0e53b71d38f753884fb1',3,1,'2026-12-31 11:28:05.868525');
INSERT INTO "bonds" VALUES('3d0bf392d5ad4d87a2de0e7f454933d5',3,1,'2026-12-31 11:00:05.869724');
INSERT INTO "bonds" VALUES('748c2c75c45226130c73ba88a82cadf8',4,1,'2027-01-01 10:58:06.024870');
INSERT INTO "bonds" VALUES('b98d705ffebc0932930b42d819794bf5',4,1,'2026-12-31 11:28:06.025601');
INSERT INTO "bonds" VALUES('25e090d9f72085adc2b12e720ae1a475',4,1,'2026-12-31 11:00:06.026242');
INSERT INTO "bonds" VALUES('347d554060e6c8e7cdd3dbca0a2fda78',5,1,'2027-01-01 10:58:06.235821');
INSERT INTO "bonds" VALUES('e34a09b39fbb87c62cda0036a251f1df',5,1,'2026-12-31 11:28:06.236713');
INSERT INTO "bonds" VALUES('7f1ba1bf482fac1d5900ca4f5442fabe',5,1,'2026-12-31 11:00:06.237442');
INSERT INTO "bonds" VALUES('311dce983e07db4bfba1b229a8077a98',6,1,'2027-01-01 10:58:06.767450');
INSERT INTO "bonds" VALUES('d862ec37d7ed32d97ec0033dce47d53e',6,1,'2026-12-31 11:28:06.768555');
INSERT INTO "bonds" VALUES('89382d2bf2b04213eeda55ff5422e0ce',6,1,'2026-12-31 11:00:06.769489');
CREATE TABLE bulletins (
	"key" VARCHAR NOT NULL, 
	topic VARCHAR NOT NULL, 
	thread_id INTEGER, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_bulletins PRIMARY KEY ("key"), 
	CONSTRAINT fk_bulletins_thread_id FOREIGN KEY(thread_id) REFERENCES threads (id)
);
CREATE TABLE buttons (
	id VARCHAR NOT NULL, 
	message_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	beside INTEGER, 
	label VARCHAR NOT NULL, 
	style VARCHAR, 
	purpose VARCHAR(20) NOT NULL, 
	subject VARCHAR NOT NULL, 
	job JSON, 
	diagnosis JSON, 
	revision INTEGER, 
	hidden BOOLEAN NOT NULL, digest JSON, 
	CONSTRAINT pk_buttons PRIMARY KEY (id), 
	CONSTRAINT fk_buttons_message_id FOREIGN KEY(message_id) REFERENCES messages (id)
);
INSERT INTO "buttons" VALUES('d739b2637b1eac9cb7b9',2,0,NULL,'Show log',NULL,'RUN','logs shop/asked --private',NULL,NULL,NULL,0,NULL);
INSERT INTO "buttons" VALUES('e6869e3febb4d1aab0f8',2,1,NULL,'Retry anyway',NULL,'RETRY','retry shop uid-1 1','{"platform": "shop", "id": "asked", "uid": "uid-1", "name": "asked", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149209Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "gpu_oom", "title": "GPU out of memory", "explanation": "The job ran out of GPU memory. It asked for 2.00 GiB.", "fix": ["Halve the micro batch size, and double gradient accumulation to keep the same total batch.", "If the job runs in fp32, switch to mixed precision (`torch.autocast`), which about halves the activations.", "Turn on gradient checkpointing, which frees most activations at the cost of slower steps."], "rule": "cuda-oom", "retry": "after_fix", "fix_by": "user", "evidence": [{"source": "asked.out", "line": 1, "text": "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB."}], "other_findings": [], "rank": null, "node": null, "action": "smaller_batch", "gaps": [], "ranking": ["The cause: GPU out of memory (asked.out, line 1, rule cuda-oom). It is an error with no progress after it."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',NULL,1,NULL);
INSERT INTO "buttons" VALUES('88985dc143ea1b3f134a',2,2,NULL,'Not right?',NULL,'CORRECT','shop/asked','{"platform": "shop", "id": "asked", "uid": "uid-1", "name": "asked", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149209Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "gpu_oom", "title": "GPU out of memory", "explanation": "The job ran out of GPU memory. It asked for 2.00 GiB.", "fix": ["Halve the micro batch size, and double gradient accumulation to keep the same total batch.", "If the job runs in fp32, switch to mixed precision (`torch.autocast`), which about halves the activations.", "Turn on gradient checkpointing, which frees most activations at the cost of slower steps."], "rule": "cuda-oom", "retry": "after_fix", "fix_by": "user", "evidence": [{"source": "asked.out", "line": 1, "text": "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB."}], "other_findings": [], "rank": null, "node": null, "action": "smaller_batch", "gaps": [], "ranking": ["The cause: GPU out of memory (asked.out, line 1, rule cuda-oom). It is an error with no progress after it."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',NULL,0,NULL);
INSERT INTO "buttons" VALUES('954dd6fb219e6e5b2494',2,3,NULL,'Ask the model',NULL,'CONSULT','865d9828fb1e70b770af','{"platform": "shop", "id": "asked", "uid": "uid-1", "name": "asked", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149209Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "gpu_oom", "title": "GPU out of memory", "explanation": "The job ran out of GPU memory. It asked for 2.00 GiB.", "fix": ["Halve the micro batch size, and double gradient accumulation to keep the same total batch.", "If the job runs in fp32, switch to mixed precision (`torch.autocast`), which about halves the activations.", "Turn on gradient checkpointing, which frees most activations at the cost of slower steps."], "rule": "cuda-oom", "retry": "after_fix", "fix_by": "user", "evidence": [{"source": "asked.out", "line": 1, "text": "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB."}], "other_findings": [], "rank": null, "node": null, "action": "smaller_batch", "gaps": [], "ranking": ["The cause: GPU out of memory (asked.out, line 1, rule cuda-oom). It is an error with no progress after it."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',NULL,0,'{"lines": [{"source": "asked.out", "line": 1, "text": "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB."}], "size": 12000}');
INSERT INTO "buttons" VALUES('35d378ca6b7be6762e0f',3,0,NULL,'Approve','primary','APPROVE','7299d02c050c6e3fce6f',NULL,NULL,1,0,NULL);
INSERT INTO "buttons" VALUES('8c3bc312ccae80d8cdaf',3,1,NULL,'Deny','danger','DENY','7299d02c050c6e3fce6f',NULL,NULL,NULL,0,NULL);
INSERT INTO "buttons" VALUES('cf49681a6caaaf9a20da',3,2,NULL,'Decline with a reason…',NULL,'DENY_WITH_REASON','7299d02c050c6e3fce6f',NULL,NULL,NULL,0,NULL);
INSERT INTO "buttons" VALUES('4d46ed44981fb0d7c630',5,0,NULL,'Show log',NULL,'RUN','logs shop/retried --private',NULL,NULL,NULL,0,NULL);
INSERT INTO "buttons" VALUES('a9b42400510238d90dc0',5,1,NULL,'Retry anyway',NULL,'RETRY','retry shop uid-2 1','{"platform": "shop", "id": "retried", "uid": "uid-2", "name": "retried", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149312Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "user_code", "title": "A key is missing from a dictionary", "explanation": "The job stopped on `KeyError: ''loss''`.", "fix": ["Add ''loss'' where the dictionary is built, or correct the name. If it may be absent, read it with `.get()`."], "rule": "python-key-missing", "retry": "after_fix", "fix_by": "user", "evidence": [{"source": "retried.out", "line": 1, "text": "KeyError: ''loss''"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": ["The cause: A key is missing from a dictionary (retried.out, line 1, rule python-key-missing). It is an error with no progress after it."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',NULL,1,NULL);
INSERT INTO "buttons" VALUES('12b550931a937f267dc5',5,2,NULL,'Not right?',NULL,'CORRECT','shop/retried','{"platform": "shop", "id": "retried", "uid": "uid-2", "name": "retried", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149312Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "user_code", "title": "A key is missing from a dictionary", "explanation": "The job stopped on `KeyError: ''loss''`.", "fix": ["Add ''loss'' where the dictionary is built, or correct the name. If it may be absent, read it with `.get()`."], "rule": "python-key-missing", "retry": "after_fix", "fix_by": "user", "evidence": [{"source": "retried.out", "line": 1, "text": "KeyError: ''loss''"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": ["The cause: A key is missing from a dictionary (retried.out, line 1, rule python-key-missing). It is an error with no progress after it."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',NULL,0,NULL);
INSERT INTO "buttons" VALUES('455c76606e21b0d26022',5,3,NULL,'Ask the model',NULL,'CONSULT','d68e2ef7cf211c0b8d38','{"platform": "shop", "id": "retried", "uid": "uid-2", "name": "retried", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149312Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "user_code", "title": "A key is missing from a dictionary", "explanation": "The job stopped on `KeyError: ''loss''`.", "fix": ["Add ''loss'' where the dictionary is built, or correct the name. If it may be absent, read it with `.get()`."], "rule": "python-key-missing", "retry": "after_fix", "fix_by": "user", "evidence": [{"source": "retried.out", "line": 1, "text": "KeyError: ''loss''"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": ["The cause: A key is missing from a dictionary (retried.out, line 1, rule python-key-missing). It is an error with no progress after it."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',NULL,0,'{"lines": [{"source": "retried.out", "line": 1, "text": "KeyError: ''loss''"}], "size": 12000}');
INSERT INTO "buttons" VALUES('49b24e99af9b762fea18',9,0,NULL,'Show log',NULL,'RUN','logs shop/new --private',NULL,NULL,NULL,0,NULL);
INSERT INTO "buttons" VALUES('016bcb5bd9e6c8d08548',9,1,NULL,'Retry',NULL,'RETRY','retry shop uid-11 1','{"platform": "shop", "id": "new", "uid": "uid-11", "name": "new", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:58:05.793772Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "unknown", "title": "Failed, and the evidence does not say why", "explanation": "The job failed, but nothing that it left names a known cause.", "fix": ["Look for a separate error log, or for the logs of the other ranks.", "Run it again with `PYTHONUNBUFFERED=1` and `PYTHONFAULTHANDLER=1`, so that a crash is logged."], "rule": null, "retry": null, "fix_by": null, "evidence": [{"source": "new.out", "line": 1, "text": "ERROR: the tape robot is asleep"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": ["The cause: Failed, and the evidence does not say why (new.out, line 1). It shows only that something failed."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',NULL,0,NULL);
INSERT INTO "buttons" VALUES('6d0573fde923fda39367',9,2,NULL,'Not right?',NULL,'CORRECT','shop/new','{"platform": "shop", "id": "new", "uid": "uid-11", "name": "new", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:58:05.793772Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "unknown", "title": "Failed, and the evidence does not say why", "explanation": "The job failed, but nothing that it left names a known cause.", "fix": ["Look for a separate error log, or for the logs of the other ranks.", "Run it again with `PYTHONUNBUFFERED=1` and `PYTHONFAULTHANDLER=1`, so that a crash is logged."], "rule": null, "retry": null, "fix_by": null, "evidence": [{"source": "new.out", "line": 1, "text": "ERROR: the tape robot is asleep"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": ["The cause: Failed, and the evidence does not say why (new.out, line 1). It shows only that something failed."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',NULL,0,NULL);
INSERT INTO "buttons" VALUES('6168e041d8c8ecd36e5d',9,3,NULL,'Ask the model',NULL,'CONSULT','fbcc81b03b0f6ef61e0a','{"platform": "shop", "id": "new", "uid": "uid-11", "name": "new", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:58:05.793772Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "unknown", "title": "Failed, and the evidence does not say why", "explanation": "The job failed, but nothing that it left names a known cause.", "fix": ["Look for a separate error log, or for the logs of the other ranks.", "Run it again with `PYTHONUNBUFFERED=1` and `PYTHONFAULTHANDLER=1`, so that a crash is logged."], "rule": null, "retry": null, "fix_by": null, "evidence": [{"source": "new.out", "line": 1, "text": "ERROR: the tape robot is asleep"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": ["The cause: Failed, and the evidence does not say why (new.out, line 1). It shows only that something failed."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',NULL,1,'{"lines": [{"source": "new.out", "line": 1, "text": "ERROR: the tape robot is asleep"}], "size": 12000}');
INSERT INTO "buttons" VALUES('b3a13f0e976a901e8a6b',10,0,NULL,'That''s right',NULL,'AGREE','','{"platform": "shop", "id": "new", "uid": "uid-11", "name": "new", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:58:05.793772Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "unknown", "title": "Failed, and the evidence does not say why", "explanation": "The job failed, but nothing that it left names a known cause.", "fix": ["Look for a separate error log, or for the logs of the other ranks.", "Run it again with `PYTHONUNBUFFERED=1` and `PYTHONFAULTHANDLER=1`, so that a crash is logged."], "rule": null, "retry": null, "fix_by": null, "evidence": [{"source": "new.out", "line": 1, "text": "ERROR: the tape robot is asleep"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": ["The cause: Failed, and the evidence does not say why (new.out, line 1). It shows only that something failed."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": {"cause": "permission", "explanation": "The teacher''s weights may not be read yet.", "fix": ["Ask for the embargo to be lifted."], "evidence": [{"source": "new.out", "line": 1, "text": "ERROR: the tape robot is asleep"}], "model": "tiny-1"}}',NULL,0,NULL);
INSERT INTO "buttons" VALUES('60adb9e7ec37e9034190',12,0,NULL,'Show log',NULL,'RUN','logs shop/40_0 --private',NULL,NULL,NULL,0,NULL);
INSERT INTO "buttons" VALUES('3d9ee5d53c439f785ac3',12,1,NULL,'Retry anyway',NULL,'RETRY','retry shop uid-4 1','{"platform": "shop", "id": "40_0", "uid": "uid-4", "name": "40_0", "state": "failed", "attempt": "1", "owner": {"account": "ben", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149417Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": "40", "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "disk_full", "title": "A disk is full", "explanation": "The job could not write a file because the filesystem has no space or no inodes left.", "fix": ["Find the full one with `df -h` and `df -i` on the output folder, `$TMPDIR` and `~/.cache`. Free up space there, or write to a bigger volume."], "rule": "errno-no-space", "retry": "after_fix", "fix_by": null, "evidence": [{"source": "40_0.out", "line": 1, "text": "OSError: [Errno 28] No space left on device"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": ["The cause: A disk is full (40_0.out, line 1, rule errno-no-space). It is an error with no progress after it."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',NULL,0,NULL);
INSERT INTO "buttons" VALUES('32dab4f5ccefdee3fcf7',12,2,NULL,'Not right?',NULL,'CORRECT','shop/40_0','{"platform": "shop", "id": "40_0", "uid": "uid-4", "name": "40_0", "state": "failed", "attempt": "1", "owner": {"account": "ben", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149417Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": "40", "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "disk_full", "title": "A disk is full", "explanation": "The job could not write a file because the filesystem has no space or no inodes left.", "fix": ["Find the full one with `df -h` and `df -i` on the output folder, `$TMPDIR` and `~/.cache`. Free up space there, or write to a bigger volume."], "rule": "errno-no-space", "retry": "after_fix", "fix_by": null, "evidence": [{"source": "40_0.out", "line": 1, "text": "OSError: [Errno 28] No space left on device"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": ["The cause: A disk is full (40_0.out, line 1, rule errno-no-space). It is an error with no progress after it."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',NULL,0,NULL);
INSERT INTO "buttons" VALUES('d0843466a79be1b865d5',12,3,NULL,'Ask the model',NULL,'CONSULT','4282b3ef00b3634fe1fe','{"platform": "shop", "id": "40_0", "uid": "uid-4", "name": "40_0", "state": "failed", "attempt": "1", "owner": {"account": "ben", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149417Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": "40", "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "disk_full", "title": "A disk is full", "explanation": "The job could not write a file because the filesystem has no space or no inodes left.", "fix": ["Find the full one with `df -h` and `df -i` on the output folder, `$TMPDIR` and `~/.cache`. Free up space there, or write to a bigger volume."], "rule": "errno-no-space", "retry": "after_fix", "fix_by": null, "evidence": [{"source": "40_0.out", "line": 1, "text": "OSError: [Errno 28] No space left on device"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": ["The cause: A disk is full (40_0.out, line 1, rule errno-no-space). It is an error with no progress after it."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',NULL,0,'{"lines": [{"source": "40_0.out", "line": 1, "text": "OSError: [Errno 28] No space left on device"}], "size": 12000}');
INSERT INTO "buttons" VALUES('309233d0d1313e3c63ac',13,0,1,'Explain',NULL,'MEMBER','4',NULL,NULL,NULL,0,NULL);
INSERT INTO "buttons" VALUES('e19503b56df171633327',13,1,2,'Explain',NULL,'MEMBER','5',NULL,NULL,NULL,0,NULL);
INSERT INTO "buttons" VALUES('ea6f82ef1ed371afe7bd',15,0,NULL,'Show log',NULL,'RUN','logs shop/odd --private',NULL,NULL,NULL,0,NULL);
INSERT INTO "buttons" VALUES('025ead322d500b3a5695',15,1,NULL,'Retry',NULL,'RETRY','retry shop uid-12 1','{"platform": "shop", "id": "odd", "uid": "uid-12", "name": "odd", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:58:06.181738Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "unknown", "title": "Failed, and the evidence does not say why", "explanation": "The job failed, but nothing that it left names a known cause.", "fix": ["Look for a separate error log, or for the logs of the other ranks.", "Run it again with `PYTHONUNBUFFERED=1` and `PYTHONFAULTHANDLER=1`, so that a crash is logged."], "rule": null, "retry": null, "fix_by": null, "evidence": [{"source": "odd.out", "line": 1, "text": "loading with [redacted] now"}, {"source": "odd.out", "line": 2, "text": "2026-01-05 10:00:01 ticket 41: teacher weights are under embargo"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": [], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',NULL,0,NULL);
INSERT INTO "buttons" VALUES('db0f0b8e6239c6bd0499',15,2,NULL,'Not right?',NULL,'CORRECT','shop/odd','{"platform": "shop", "id": "odd", "uid": "uid-12", "name": "odd", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:58:06.181738Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "unknown", "title": "Failed, and the evidence does not say why", "explanation": "The job failed, but nothing that it left names a known cause.", "fix": ["Look for a separate error log, or for the logs of the other ranks.", "Run it again with `PYTHONUNBUFFERED=1` and `PYTHONFAULTHANDLER=1`, so that a crash is logged."], "rule": null, "retry": null, "fix_by": null, "evidence": [{"source": "odd.out", "line": 1, "text": "loading with [redacted] now"}, {"source": "odd.out", "line": 2, "text": "2026-01-05 10:00:01 ticket 41: teacher weights are under embargo"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": [], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',NULL,0,NULL);
INSERT INTO "buttons" VALUES('8eacdfdb09d79a92e82b',15,3,NULL,'Ask the model',NULL,'CONSULT','66e3948f69a79bafd3c8','{"platform": "shop", "id": "odd", "uid": "uid-12", "name": "odd", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:58:06.181738Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "unknown", "title": "Failed, and the evidence does not say why", "explanation": "The job failed, but nothing that it left names a known cause.", "fix": ["Look for a separate error log, or for the logs of the other ranks.", "Run it again with `PYTHONUNBUFFERED=1` and `PYTHONFAULTHANDLER=1`, so that a crash is logged."], "rule": null, "retry": null, "fix_by": null, "evidence": [{"source": "odd.out", "line": 1, "text": "loading with [redacted] now"}, {"source": "odd.out", "line": 2, "text": "2026-01-05 10:00:01 ticket 41: teacher weights are under embargo"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": [], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',NULL,0,'{"lines": [{"source": "odd.out", "line": 1, "text": "loading with [redacted] now"}, {"source": "odd.out", "line": 2, "text": "2026-01-05 10:00:01 ticket 41: teacher weights are under embargo"}], "size": 12000}');
INSERT INTO "buttons" VALUES('32c253e080d8340f6e45',17,0,NULL,'Undo',NULL,'UNDO','corrected ended shop uid-12 1','{"platform": "shop", "id": "odd", "uid": "uid-12", "name": "odd", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:58:06.181738Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "unknown", "title": "Failed, and the evidence does not say why", "explanation": "The job failed, but nothing that it left names a known cause.", "fix": ["Look for a separate error log, or for the logs of the other ranks.", "Run it again with `PYTHONUNBUFFERED=1` and `PYTHONFAULTHANDLER=1`, so that a crash is logged."], "rule": null, "retry": null, "fix_by": null, "evidence": [{"source": "odd.out", "line": 1, "text": "loading with [redacted] now"}, {"source": "odd.out", "line": 2, "text": "2026-01-05 10:00:01 ticket 41: teacher weights are under embargo"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": [], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',NULL,0,NULL);
INSERT INTO "buttons" VALUES('22a11816e5875cbda32d',18,0,NULL,'Ask the on-call','primary','LESSON','ask tqwwwkp',NULL,NULL,NULL,0,NULL);
INSERT INTO "buttons" VALUES('161abb120bf501b6728b',18,1,NULL,'Edit',NULL,'CORRECT','tqwwwkp',NULL,NULL,NULL,0,NULL);
INSERT INTO "buttons" VALUES('bd19b5afcbd049549a8e',19,0,NULL,'Approve','primary','LESSON','approve tqwwwkp',NULL,NULL,NULL,1,NULL);
INSERT INTO "buttons" VALUES('7bea3646446672bb8026',19,1,NULL,'Deny',NULL,'LESSON','deny tqwwwkp',NULL,NULL,NULL,1,NULL);
INSERT INTO "buttons" VALUES('fbd75989bc4390db776b',21,0,NULL,'Lift mute 1',NULL,'RUN','unmute 1',NULL,NULL,NULL,0,NULL);
INSERT INTO "buttons" VALUES('0a7cfc207cb2892a11ba',22,0,NULL,'Lift mute 1',NULL,'RUN','unmute 1',NULL,NULL,NULL,0,NULL);
INSERT INTO "buttons" VALUES('37e3e8af2b256adac2ef',25,0,NULL,'Show log',NULL,'RUN','logs shop/unsent --private',NULL,NULL,NULL,0,NULL);
INSERT INTO "buttons" VALUES('fe9b21706925f3fa4f3b',25,1,NULL,'Retry anyway',NULL,'RETRY','retry shop uid-3 1','{"platform": "shop", "id": "unsent", "uid": "uid-3", "name": "unsent", "state": "failed", "attempt": "1", "owner": {"account": "ben", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149365Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "missing_dependency", "title": "A Python module is not installed", "explanation": "The Python that ran the job cannot find peft.", "fix": ["Install it in the job''s environment: `python -m pip install peft`.", "If it imports in your own shell, activate that same environment inside the job script."], "rule": "python-module-missing", "retry": "after_fix", "fix_by": "user", "evidence": [{"source": "unsent.out", "line": 1, "text": "ModuleNotFoundError: No module named ''peft''"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": ["The cause: A Python module is not installed (unsent.out, line 1, rule python-module-missing). It is an error with no progress after it."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',NULL,0,NULL);
INSERT INTO "buttons" VALUES('666d42bae3a4624b1e6b',25,2,NULL,'Not right?',NULL,'CORRECT','shop/unsent','{"platform": "shop", "id": "unsent", "uid": "uid-3", "name": "unsent", "state": "failed", "attempt": "1", "owner": {"account": "ben", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149365Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "missing_dependency", "title": "A Python module is not installed", "explanation": "The Python that ran the job cannot find peft.", "fix": ["Install it in the job''s environment: `python -m pip install peft`.", "If it imports in your own shell, activate that same environment inside the job script."], "rule": "python-module-missing", "retry": "after_fix", "fix_by": "user", "evidence": [{"source": "unsent.out", "line": 1, "text": "ModuleNotFoundError: No module named ''peft''"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": ["The cause: A Python module is not installed (unsent.out, line 1, rule python-module-missing). It is an error with no progress after it."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',NULL,0,NULL);
INSERT INTO "buttons" VALUES('398081783ac5ad83d925',25,3,NULL,'Ask the model',NULL,'CONSULT','99b569723335a92a7a64','{"platform": "shop", "id": "unsent", "uid": "uid-3", "name": "unsent", "state": "failed", "attempt": "1", "owner": {"account": "ben", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149365Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "missing_dependency", "title": "A Python module is not installed", "explanation": "The Python that ran the job cannot find peft.", "fix": ["Install it in the job''s environment: `python -m pip install peft`.", "If it imports in your own shell, activate that same environment inside the job script."], "rule": "python-module-missing", "retry": "after_fix", "fix_by": "user", "evidence": [{"source": "unsent.out", "line": 1, "text": "ModuleNotFoundError: No module named ''peft''"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": ["The cause: A Python module is not installed (unsent.out, line 1, rule python-module-missing). It is an error with no progress after it."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',NULL,0,'{"lines": [{"source": "unsent.out", "line": 1, "text": "ModuleNotFoundError: No module named ''peft''"}], "size": 12000}');
CREATE TABLE cures (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	signature VARCHAR NOT NULL, 
	batch VARCHAR NOT NULL, 
	job JSON NOT NULL, 
	"plan" JSON NOT NULL, 
	thread_id INTEGER, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_cures_thread_id FOREIGN KEY(thread_id) REFERENCES threads (id) ON DELETE SET NULL
);
CREATE TABLE daily_causes (
	day DATE NOT NULL, 
	cause VARCHAR NOT NULL, 
	failures INTEGER NOT NULL, 
	gpu_hours DOUBLE NOT NULL, 
	CONSTRAINT pk_daily_causes PRIMARY KEY (day, cause)
);
INSERT INTO "daily_causes" VALUES('2026-12-31','gpu_oom',1,0.0);
INSERT INTO "daily_causes" VALUES('2026-12-31','user_code',1,0.0);
INSERT INTO "daily_causes" VALUES('2026-12-31','unknown',1,0.0);
INSERT INTO "daily_causes" VALUES('2026-12-31','disk_full',2,0.0);
INSERT INTO "daily_causes" VALUES('2026-12-31','permission',1,0.0);
INSERT INTO "daily_causes" VALUES('2026-12-31','missing_dependency',1,0.0);
CREATE TABLE daily_errors (
	day DATE NOT NULL, 
	signature VARCHAR NOT NULL, 
	failures INTEGER NOT NULL, 
	line VARCHAR NOT NULL, 
	address VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_daily_errors PRIMARY KEY (day, signature)
);
INSERT INTO "daily_errors" VALUES('2026-12-31','error 1a32c03e8425',1,'ERROR: the tape robot is asleep','shop/new','2026-12-31 10:58:05.839288');
CREATE TABLE failures (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	platform VARCHAR NOT NULL, 
	uid VARCHAR NOT NULL, 
	attempt VARCHAR NOT NULL, 
	trouble VARCHAR(20) NOT NULL, 
	address VARCHAR NOT NULL, 
	owner VARCHAR, 
	cause VARCHAR NOT NULL, 
	signature VARCHAR NOT NULL, 
	job JSON NOT NULL, 
	diagnosis JSON NOT NULL, 
	excerpt VARCHAR NOT NULL, 
	thread_id INTEGER, 
	alert_id INTEGER, 
	is_latest BOOLEAN NOT NULL, 
	recovery VARCHAR, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_failures_alert_id FOREIGN KEY(alert_id) REFERENCES alerts (id), 
	CONSTRAINT fk_failures_thread_id FOREIGN KEY(thread_id) REFERENCES threads (id), 
	CONSTRAINT uq_failures_platform UNIQUE (platform, uid, attempt, trouble)
);
INSERT INTO "failures" VALUES(1,'shop','uid-1','1','FAILED','shop/asked','ana','gpu_oom','gpu_oom e3b0c44298fc','{"platform": "shop", "id": "asked", "uid": "uid-1", "name": "asked", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149209Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "gpu_oom", "title": "GPU out of memory", "explanation": "The job ran out of GPU memory. It asked for 2.00 GiB.", "fix": ["Halve the micro batch size, and double gradient accumulation to keep the same total batch.", "If the job runs in fp32, switch to mixed precision (`torch.autocast`), which about halves the activations.", "Turn on gradient checkpointing, which frees most activations at the cost of slower steps."], "rule": "cuda-oom", "retry": "after_fix", "fix_by": "user", "evidence": [{"source": "asked.out", "line": 1, "text": "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB."}], "other_findings": [], "rank": null, "node": null, "action": "smaller_batch", "gaps": [], "ranking": ["The cause: GPU out of memory (asked.out, line 1, rule cuda-oom). It is an error with no progress after it."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}','torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.',1,1,1,NULL,'2026-12-31 10:56:05.153180');
INSERT INTO "failures" VALUES(2,'shop','uid-2','1','FAILED','shop/retried','ana','user_code','error 16b80b8b23f7','{"platform": "shop", "id": "retried", "uid": "uid-2", "name": "retried", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149312Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "user_code", "title": "A key is missing from a dictionary", "explanation": "The job stopped on `KeyError: ''loss''`.", "fix": ["Add ''loss'' where the dictionary is built, or correct the name. If it may be absent, read it with `.get()`."], "rule": "python-key-missing", "retry": "after_fix", "fix_by": "user", "evidence": [{"source": "retried.out", "line": 1, "text": "KeyError: ''loss''"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": ["The cause: A key is missing from a dictionary (retried.out, line 1, rule python-key-missing). It is an error with no progress after it."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}','KeyError: ''loss''',2,2,1,NULL,'2026-12-31 10:56:05.388589');
INSERT INTO "failures" VALUES(3,'shop','uid-11','1','FAILED','shop/new','ana','unknown','error 1a32c03e8425','{"platform": "shop", "id": "new", "uid": "uid-11", "name": "new", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:58:05.793772Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "unknown", "title": "Failed, and the evidence does not say why", "explanation": "The job failed, but nothing that it left names a known cause.", "fix": ["Look for a separate error log, or for the logs of the other ranks.", "Run it again with `PYTHONUNBUFFERED=1` and `PYTHONFAULTHANDLER=1`, so that a crash is logged."], "rule": null, "retry": null, "fix_by": null, "evidence": [{"source": "new.out", "line": 1, "text": "ERROR: the tape robot is asleep"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": ["The cause: Failed, and the evidence does not say why (new.out, line 1). It shows only that something failed."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}','ERROR: the tape robot is asleep',3,3,1,NULL,'2026-12-31 10:58:05.839288');
INSERT INTO "failures" VALUES(4,'shop','uid-4','1','FAILED','shop/40_0','ben','disk_full','disk_full 36a9e7f1c95b','{"platform": "shop", "id": "40_0", "uid": "uid-4", "name": "40_0", "state": "failed", "attempt": "1", "owner": {"account": "ben", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149417Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": "40", "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "disk_full", "title": "A disk is full", "explanation": "The job could not write a file because the filesystem has no space or no inodes left.", "fix": ["Find the full one with `df -h` and `df -i` on the output folder, `$TMPDIR` and `~/.cache`. Free up space there, or write to a bigger volume."], "rule": "errno-no-space", "retry": "after_fix", "fix_by": null, "evidence": [{"source": "40_0.out", "line": 1, "text": "OSError: [Errno 28] No space left on device"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": ["The cause: A disk is full (40_0.out, line 1, rule errno-no-space). It is an error with no progress after it."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}','OSError: [Errno 28] No space left on device',4,4,1,NULL,'2026-12-31 10:58:06.003374');
INSERT INTO "failures" VALUES(5,'shop','uid-5','1','FAILED','shop/40_1','ben','disk_full','disk_full 36a9e7f1c95b','{"platform": "shop", "id": "40_1", "uid": "uid-5", "name": "40_1", "state": "failed", "attempt": "1", "owner": {"account": "ben", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149467Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": "40", "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "disk_full", "title": "A disk is full", "explanation": "The job could not write a file because the filesystem has no space or no inodes left.", "fix": ["Find the full one with `df -h` and `df -i` on the output folder, `$TMPDIR` and `~/.cache`. Free up space there, or write to a bigger volume."], "rule": "errno-no-space", "retry": "after_fix", "fix_by": null, "evidence": [{"source": "40_1.out", "line": 1, "text": "OSError: [Errno 28] No space left on device"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": ["The cause: A disk is full (40_1.out, line 1, rule errno-no-space). It is an error with no progress after it."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}','OSError: [Errno 28] No space left on device',4,4,1,NULL,'2026-12-31 10:58:06.091859');
INSERT INTO "failures" VALUES(6,'shop','uid-12','1','FAILED','shop/odd','ana','permission','error 24d0dfa8aa9c','{"platform": "shop", "id": "odd", "uid": "uid-12", "name": "odd", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:58:06.181738Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "unknown", "title": "Failed, and the evidence does not say why", "explanation": "The job failed, but nothing that it left names a known cause.", "fix": ["Look for a separate error log, or for the logs of the other ranks.", "Run it again with `PYTHONUNBUFFERED=1` and `PYTHONFAULTHANDLER=1`, so that a crash is logged."], "rule": null, "retry": null, "fix_by": null, "evidence": [{"source": "odd.out", "line": 1, "text": "loading with [redacted] now"}, {"source": "odd.out", "line": 2, "text": "2026-01-05 10:00:01 ticket 41: teacher weights are under embargo"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": [], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}','loading with [redacted] now
2026-01-05 10:00:01 ticket 41: teacher weights are under embargo',5,5,1,NULL,'2026-12-31 10:58:06.221012');
INSERT INTO "failures" VALUES(7,'shop','uid-3','1','FAILED','shop/unsent','ben','missing_dependency','missing_dependency 4dde991dd65e','{"platform": "shop", "id": "unsent", "uid": "uid-3", "name": "unsent", "state": "failed", "attempt": "1", "owner": {"account": "ben", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149365Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"cause": "missing_dependency", "title": "A Python module is not installed", "explanation": "The Python that ran the job cannot find peft.", "fix": ["Install it in the job''s environment: `python -m pip install peft`.", "If it imports in your own shell, activate that same environment inside the job script."], "rule": "python-module-missing", "retry": "after_fix", "fix_by": "user", "evidence": [{"source": "unsent.out", "line": 1, "text": "ModuleNotFoundError: No module named ''peft''"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": ["The cause: A Python module is not installed (unsent.out, line 1, rule python-module-missing). It is an error with no progress after it."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}','ModuleNotFoundError: No module named ''peft''',7,6,1,NULL,'2026-12-31 10:58:06.753325');
CREATE TABLE good_runs (
	platform VARCHAR NOT NULL, 
	owner VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	job JSON NOT NULL, 
	summary JSON NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_good_runs PRIMARY KEY (platform, owner, name)
);
INSERT INTO "good_runs" VALUES('shop','verified ana','good','{"platform": "shop", "id": "good", "uid": "uid-10", "name": "good", "state": "succeeded", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:05.615732Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"versions": {"torch": "2.4.0"}, "settings": {"batch_size": "8"}, "resources": {}, "seconds_per_step": null, "warnings": [], "findings": [], "commands": {}, "within_own_folders": {}}','2026-12-31 10:57:05.724093');
CREATE TABLE inbox (
	id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	platform VARCHAR, 
	caused_by VARCHAR, 
	tries BIGINT NOT NULL, 
	received_at DATETIME NOT NULL, 
	due_at DATETIME NOT NULL, 
	event JSON NOT NULL, 
	CONSTRAINT pk_inbox PRIMARY KEY (id)
);
INSERT INTO "inbox" VALUES('chore watch shop','watch',NULL,NULL,1798714564839,'2026-12-31 10:56:04.836645','2026-12-31 10:58:35.781084','{"step": "watch", "id": "shop", "kind": "due"}');
INSERT INTO "inbox" VALUES('chore forget old','forget',NULL,NULL,1798714564835,'2026-12-31 10:56:04.836656','2026-12-31 11:56:04.959807','{"step": "forget", "id": "old", "kind": "due"}');
INSERT INTO "inbox" VALUES('chore refile 4','refile',NULL,NULL,1798714564835,'2026-12-31 10:56:04.836660','2027-01-01 10:56:04.934568','{"step": "refile", "id": "4", "kind": "due"}');
INSERT INTO "inbox" VALUES('8a6775153de64604905c','remind',NULL,'bd261acd1a0d07eb46cb',0,'2026-12-31 10:56:05.317217','2026-12-31 11:26:05.315479','{"step": "remind", "id": "7299d02c050c6e3fce6f", "kind": "due"}');
INSERT INTO "inbox" VALUES('ee96b60a5ce8493ee19e','expire',NULL,'bd261acd1a0d07eb46cb',0,'2026-12-31 10:56:05.317223','2026-12-31 11:56:05.315570','{"step": "expire", "id": "7299d02c050c6e3fce6f", "kind": "due"}');
INSERT INTO "inbox" VALUES('55592a1df5c232a5a8da','follow_up',NULL,'8c3b7bade328c4877c22',4,'2026-12-31 10:56:05.581970','2026-12-31 10:58:31.808599','{"step": "follow_up", "id": "df6e1cbacccd5fd4cc0d", "kind": "due"}');
INSERT INTO "inbox" VALUES('3efeb5951233914ced9f','mute_runs_out',NULL,'a425cb9b749c6f34f769',0,'2026-12-31 10:58:06.643155','2027-01-01 10:58:06.642148','{"step": "mute_runs_out", "id": "1", "kind": "due"}');
INSERT INTO "inbox" VALUES('4d61fb9a458f176bbab2','watch_subscription','shop','dccf3d70859651334071',0,'2026-12-31 10:58:06.687202','2026-12-31 10:58:36.686727','{"step": "watch_subscription", "id": "d393160c7d76912f803c", "kind": "due"}');
INSERT INTO "inbox" VALUES('e2d4cb04ac38d176b9f9','report','*',NULL,1,'2026-12-31 10:58:06.706896','2026-12-31 10:58:07.712702','{"job_id": "early", "platform": null, "log": null, "name": null, "owner": null, "url": null, "is_hint": false, "failure_id": null, "parts": [], "kind": "report"}');
CREATE TABLE items (
	id VARCHAR NOT NULL, 
	request_id VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	slot VARCHAR, 
	state VARCHAR(20) NOT NULL, 
	job JSON NOT NULL, 
	"plan" JSON NOT NULL, 
	diagnosis JSON, 
	is_ticked BOOLEAN NOT NULL, 
	unticked_by VARCHAR, 
	lineage VARCHAR, 
	claimed_at DATETIME, 
	caller VARCHAR, 
	outcome VARCHAR, 
	command VARCHAR, 
	result JSON, 
	result_uid VARCHAR, 
	has_saved_logs BOOLEAN NOT NULL, 
	CONSTRAINT pk_items PRIMARY KEY (id), 
	CONSTRAINT fk_items_request_id FOREIGN KEY(request_id) REFERENCES requests (id), 
	CONSTRAINT uq_items_slot UNIQUE (slot)
);
INSERT INTO "items" VALUES('779ec4536bc7156503b8','7299d02c050c6e3fce6f',0,'retry shop uid-1 1','PLANNED','{"platform": "shop", "id": "asked", "uid": "uid-1", "name": "asked", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149209Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"spec_hash": "first", "runs_as": "its owner", "changes": [], "notes": [], "fix": null, "resumes": null, "deadline": null, "command": null, "loses_log": false, "family": null, "reruns": [], "ends": [], "knows_ends": true, "reason": null, "holds": [], "warning": null, "handles": {"memory": "4"}, "hold": null}','{"cause": "gpu_oom", "title": "GPU out of memory", "explanation": "The job ran out of GPU memory. It asked for 2.00 GiB.", "fix": ["Halve the micro batch size, and double gradient accumulation to keep the same total batch.", "If the job runs in fp32, switch to mixed precision (`torch.autocast`), which about halves the activations.", "Turn on gradient checkpointing, which frees most activations at the cost of slower steps."], "rule": "cuda-oom", "retry": "after_fix", "fix_by": "user", "evidence": [{"source": "asked.out", "line": 1, "text": "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB."}], "other_findings": [], "rank": null, "node": null, "action": "smaller_batch", "gaps": [], "ranking": ["The cause: GPU out of memory (asked.out, line 1, rule cuda-oom). It is an error with no progress after it."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',1,NULL,'shop uid-1',NULL,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "items" VALUES('df6e1cbacccd5fd4cc0d','fddd1389bebde73c61ab',0,'retry shop uid-2 1','DONE','{"platform": "shop", "id": "retried", "uid": "uid-2", "name": "retried", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149312Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','{"spec_hash": "first", "runs_as": "its owner", "changes": [], "notes": [], "fix": null, "resumes": null, "deadline": null, "command": null, "loses_log": false, "family": null, "reruns": [], "ends": [], "knows_ends": true, "reason": null, "holds": [], "warning": null, "handles": {"memory": "4"}, "hold": null}','{"cause": "user_code", "title": "A key is missing from a dictionary", "explanation": "The job stopped on `KeyError: ''loss''`.", "fix": ["Add ''loss'' where the dictionary is built, or correct the name. If it may be absent, read it with `.get()`."], "rule": "python-key-missing", "retry": "after_fix", "fix_by": "user", "evidence": [{"source": "retried.out", "line": 1, "text": "KeyError: ''loss''"}], "other_findings": [], "rank": null, "node": null, "action": null, "gaps": [], "ranking": ["The cause: A key is missing from a dictionary (retried.out, line 1, rule python-key-missing). It is an error with no progress after it."], "is_private": false, "progress": null, "how_far": "", "culprits": [], "rank_fault": null, "stopped_at": "", "restarts": 0, "hours_needed": null, "library": null, "changes": [], "more_changes": 0, "what_changed": "", "second_opinion": null}',1,NULL,'shop uid-2','2026-12-31 10:56:05.566095',NULL,'Retried as `shop/retried-r1`.',NULL,'{"platform": "shop", "id": "retried-r1", "uid": "uid-9", "name": "retried-r1", "state": "running", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:05.569334Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','uid-9',0);
CREATE TABLE kept_evidence (
	platform VARCHAR NOT NULL, 
	uid VARCHAR NOT NULL, 
	attempt VARCHAR NOT NULL, 
	logs JSON NOT NULL, 
	facts JSON NOT NULL, 
	is_final BOOLEAN NOT NULL, 
	saved_at DATETIME NOT NULL, 
	CONSTRAINT pk_kept_evidence PRIMARY KEY (platform, uid, attempt)
);
CREATE TABLE lessons (
	id VARCHAR NOT NULL, 
	state VARCHAR(20) NOT NULL, 
	words VARCHAR NOT NULL, 
	cause VARCHAR(20) NOT NULL, 
	advice VARCHAR NOT NULL, 
	author VARCHAR NOT NULL, 
	job JSON NOT NULL, 
	trial VARCHAR NOT NULL, 
	button_id VARCHAR, 
	message_id INTEGER, 
	decided_by VARCHAR, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_lessons PRIMARY KEY (id), 
	CONSTRAINT fk_lessons_button_id FOREIGN KEY(button_id) REFERENCES buttons (id) ON DELETE SET NULL, 
	CONSTRAINT fk_lessons_message_id FOREIGN KEY(message_id) REFERENCES messages (id) ON DELETE SET NULL
);
INSERT INTO "lessons" VALUES('tqwwwkp','APPROVED','teacher weights are under embargo','PERMISSION','Ask <!channel> to free {exit_code} [[today]].','UANA','{"platform": "shop", "id": "odd", "uid": "uid-12", "name": "odd", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:58:06.181738Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','It matches this job''s log, and 1 of 6 stored failures. It would have explained 1 that had no known cause.','db0f0b8e6239c6bd0499',19,'UOLU','2026-12-31 10:58:06.505425');
CREATE TABLE lookouts (
	platform VARCHAR NOT NULL, 
	began_at DATETIME NOT NULL, 
	listed_at DATETIME, 
	is_down BOOLEAN NOT NULL, 
	owes_looks BOOLEAN NOT NULL, 
	inspected_at DATETIME, 
	faults_read_at DATETIME, 
	faults JSON NOT NULL, 
	nodes JSON NOT NULL, 
	CONSTRAINT pk_lookouts PRIMARY KEY (platform)
);
INSERT INTO "lookouts" VALUES('shop','2026-12-31 10:56:04.932479','2026-12-31 10:58:05.775401',0,0,'2026-12-31 10:58:05.775401',NULL,'{}','{}');
CREATE TABLE marks (
	"key" VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_marks PRIMARY KEY ("key")
);
INSERT INTO "marks" VALUES('refile 4','2026-12-31 10:56:04.954079');
INSERT INTO "marks" VALUES('opinion 427b6df160c43033e17d39587be88d4ddbd0fb4f8dae2e1691fe38a9b5bd043d daa8fc6fa25a53ec25ef','2026-12-31 10:56:05.446101');
INSERT INTO "marks" VALUES('opinion 0a7e2be3805f7131baebeff85fc0e1877684b2c4eb99677fc32d700da8666032 700e0036ff52559c6d62','2026-12-31 10:58:05.914198');
INSERT INTO "marks" VALUES('parts shop 40 disk_full 36a9e7f1c95b','2026-12-31 10:58:06.098721');
INSERT INTO "marks" VALUES('opinion 1e73f0ae3da915c4af9f18a0e5aef19a8c5038f19eadc27e5a60eb624fa7bd07 a213603ec356ab57bd61','2026-12-31 10:58:06.276311');
CREATE TABLE messages (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	"key" VARCHAR NOT NULL, 
	thread_id INTEGER, 
	asker JSON, 
	priority INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	blocks JSON NOT NULL, 
	filename VARCHAR, 
	revision INTEGER NOT NULL, 
	ts VARCHAR, 
	due_at DATETIME, 
	tries INTEGER NOT NULL, 
	maybe_posted_at DATETIME, 
	error VARCHAR, 
	awaited_since DATETIME, 
	created_at DATETIME NOT NULL, claim VARCHAR, 
	CONSTRAINT fk_messages_thread_id FOREIGN KEY(thread_id) REFERENCES threads (id)
);
INSERT INTO "messages" VALUES(1,'d209a02c7a466bb70d9f',1,NULL,1,'🔴 shop/asked failed · GPU out of memory · <@UANA>','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udd34 "}, {"type": "text", "text": "shop/asked", "style": {"bold": true}}, {"type": "text", "text": " failed"}, {"type": "text", "text": " \u00b7 GPU out of memory"}, {"type": "text", "text": " \u00b7 "}, {"type": "user", "user_id": "UANA"}]}]}]',NULL,1,'1798714565.227342',NULL,0,'2026-12-31 10:56:05.211144',NULL,NULL,'2026-12-31 10:56:05.168282',NULL);
INSERT INTO "messages" VALUES(2,'30d62b8eefa508b24d42',1,NULL,3,'GPU out of memory. The job ran out of GPU memory. It asked for 2.00 GiB.','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "GPU out of memory", "style": {"bold": true}}, {"type": "text", "text": "\n"}, {"type": "text", "text": "The job ran out of GPU memory. It asked for 2.00 GiB."}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "asked.out, line 1", "emoji": false}]}, {"type": "rich_text", "elements": [{"type": "rich_text_preformatted", "elements": [{"type": "text", "text": "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB."}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "What to do", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "ordered", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "Halve the micro batch size, and double gradient accumulation to keep the same total batch."}]}, {"type": "rich_text_section", "elements": [{"type": "text", "text": "If the job runs in fp32, switch to mixed precision ("}, {"type": "text", "text": "torch.autocast", "style": {"code": true}}, {"type": "text", "text": "), which about halves the activations."}]}, {"type": "rich_text_section", "elements": [{"type": "text", "text": "Turn on gradient checkpointing, which frees most activations at the cost of slower steps."}]}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "A retry without a change will fail again \u00b7 for the job''s owner to fix", "emoji": false}]}]',NULL,2,'1798714565.240339',NULL,0,'2026-12-31 10:56:05.236375',NULL,NULL,'2026-12-31 10:56:05.190005',NULL);
INSERT INTO "messages" VALUES(3,'0f40f95af2a03aad7af2',1,NULL,0,'<@UBEN> asked to retry shop/asked. <@UOLU> or <@UANA> can approve this within 1 h.','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "user", "user_id": "UBEN"}, {"type": "text", "text": " asked to retry "}, {"type": "text", "text": "shop/asked", "style": {"code": true}}, {"type": "text", "text": "."}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "The plan", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "The retry runs as its owner."}]}, {"type": "rich_text_section", "elements": [{"type": "text", "text": "I cannot tell whether it resumes from a checkpoint; that is up to the job."}]}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "user", "user_id": "UOLU"}, {"type": "text", "text": " or "}, {"type": "user", "user_id": "UANA"}, {"type": "text", "text": " can approve this within 1 h."}]}]}]',NULL,1,'1798714565.334083',NULL,0,'2026-12-31 10:56:05.328661',NULL,NULL,'2026-12-31 10:56:05.318592',NULL);
INSERT INTO "messages" VALUES(4,'e688cd5393dc498db45d',2,NULL,1,'🔴 shop/retried failed · A key is missing from a dictionary · <@UANA>','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udd34 "}, {"type": "text", "text": "shop/retried", "style": {"bold": true}}, {"type": "text", "text": " failed"}, {"type": "text", "text": " \u00b7 A key is missing from a dictionary"}, {"type": "text", "text": " \u00b7 "}, {"type": "user", "user_id": "UANA"}]}]}]',NULL,1,'1798714565.423106',NULL,0,'2026-12-31 10:56:05.410447',NULL,NULL,'2026-12-31 10:56:05.393223',NULL);
INSERT INTO "messages" VALUES(5,'3ad3e8f7fa477842697e',2,NULL,3,'A key is missing from a dictionary. The job stopped on `KeyError: ''loss''`.','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "A key is missing from a dictionary", "style": {"bold": true}}, {"type": "text", "text": "\n"}, {"type": "text", "text": "The job stopped on "}, {"type": "text", "text": "KeyError: ''loss''", "style": {"code": true}}, {"type": "text", "text": "."}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "retried.out, line 1", "emoji": false}]}, {"type": "rich_text", "elements": [{"type": "rich_text_preformatted", "elements": [{"type": "text", "text": "KeyError: ''loss''"}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "What to do", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "Add ''loss'' where the dictionary is built, or correct the name. If it may be absent, read it with "}, {"type": "text", "text": ".get()", "style": {"code": true}}, {"type": "text", "text": "."}]}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "A retry without a change will fail again \u00b7 for the job''s owner to fix", "emoji": false}]}]',NULL,3,'1798714565.441714',NULL,0,'2026-12-31 10:56:05.432903',NULL,NULL,'2026-12-31 10:56:05.400025',NULL);
INSERT INTO "messages" VALUES(6,'0cfc6c76c04a50267263',2,NULL,0,'<@UANA> asked to retry shop/retried. ✅ Approved by <@UANA>.','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "user", "user_id": "UANA"}, {"type": "text", "text": " asked to retry "}, {"type": "text", "text": "shop/retried", "style": {"code": true}}, {"type": "text", "text": "."}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "The plan", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "The retry runs as its owner."}]}, {"type": "rich_text_section", "elements": [{"type": "text", "text": "I cannot tell whether it resumes from a checkpoint; that is up to the job."}]}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\u2705 Approved by "}, {"type": "user", "user_id": "UANA"}, {"type": "text", "text": "."}]}]}]',NULL,1,'1798714565.562611',NULL,0,'2026-12-31 10:56:05.544325',NULL,NULL,'2026-12-31 10:56:05.537797',NULL);
INSERT INTO "messages" VALUES(7,'1074414525479f91ed89',2,NULL,0,'🔁 Retried as shop/retried-r1.','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udd01 "}, {"type": "text", "text": "Retried as "}, {"type": "text", "text": "shop/retried-r1", "style": {"code": true}}, {"type": "text", "text": "."}]}]}]',NULL,1,'1798714565.605815',NULL,0,'2026-12-31 10:56:05.599517',NULL,NULL,'2026-12-31 10:56:05.588259',NULL);
INSERT INTO "messages" VALUES(8,'f8053572e976a20b03b8',3,NULL,1,'🔴 shop/new failed · Failed, and the evidence does not say why · <@UANA>','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udd34 "}, {"type": "text", "text": "shop/new", "style": {"bold": true}}, {"type": "text", "text": " failed"}, {"type": "text", "text": " \u00b7 Failed, and the evidence does not say why"}, {"type": "text", "text": " \u00b7 "}, {"type": "user", "user_id": "UANA"}]}]}]',NULL,1,'1798714685.903734',NULL,0,'2026-12-31 10:58:05.890921',NULL,NULL,'2026-12-31 10:58:05.849100',NULL);
INSERT INTO "messages" VALUES(9,'5a353ce189af7bfa967d',3,NULL,2,'Failed, and the evidence does not say why. The job failed, but nothing that it left names a known cause.','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "Failed, and the evidence does not say why", "style": {"bold": true}}, {"type": "text", "text": "\n"}, {"type": "text", "text": "The job failed, but nothing that it left names a known cause."}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "new.out, line 1", "emoji": false}]}, {"type": "rich_text", "elements": [{"type": "rich_text_preformatted", "elements": [{"type": "text", "text": "ERROR: the tape robot is asleep"}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "What to do", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "ordered", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "Look for a separate error log, or for the logs of the other ranks."}]}, {"type": "rich_text_section", "elements": [{"type": "text", "text": "Run it again with "}, {"type": "text", "text": "PYTHONUNBUFFERED=1", "style": {"code": true}}, {"type": "text", "text": " and "}, {"type": "text", "text": "PYTHONFAULTHANDLER=1", "style": {"code": true}}, {"type": "text", "text": ", so that a crash is logged."}]}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "I cannot tell whether a retry will help", "emoji": false}]}]',NULL,1,'1798714685.930306',NULL,0,'2026-12-31 10:58:05.912852',NULL,NULL,'2026-12-31 10:58:05.862749',NULL);
INSERT INTO "messages" VALUES(10,'ec7dd06b6a76d8cef9e0',3,NULL,2,'Second opinion from the model tiny-1, which may be wrong','[{"type": "context", "elements": [{"type": "plain_text", "text": "Second opinion from the model tiny-1, which may be wrong. It read the log of shop/new.", "emoji": false}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "Permission denied", "style": {"bold": true}}, {"type": "text", "text": "\n"}, {"type": "text", "text": "The teacher''s weights may not be read yet."}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "new.out, line 1", "emoji": false}]}, {"type": "rich_text", "elements": [{"type": "rich_text_preformatted", "elements": [{"type": "text", "text": "ERROR: the tape robot is asleep"}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "What to do", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "Ask for the embargo to be lifted."}]}]}]}]',NULL,1,'1798714685.952528',NULL,0,'2026-12-31 10:58:05.947997',NULL,NULL,'2026-12-31 10:58:05.935599',NULL);
INSERT INTO "messages" VALUES(11,'36cc4af72b7f3aa967fe',4,NULL,4,'🔴 2 jobs failed in shop/40 · A disk is full · <@UBEN>','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udd34 "}, {"type": "text", "text": "2 jobs", "style": {"bold": true}}, {"type": "text", "text": " failed"}, {"type": "text", "text": " in shop/40"}, {"type": "text", "text": " \u00b7 A disk is full"}, {"type": "text", "text": " \u00b7 "}, {"type": "user", "user_id": "UBEN"}]}]}]',NULL,2,'1798714686.039631',NULL,0,'2026-12-31 10:58:06.033978',NULL,NULL,'2026-12-31 10:58:06.013153',NULL);
INSERT INTO "messages" VALUES(12,'628f3f4878cd7710e376',4,NULL,2,'A disk is full. The job could not write a file because the filesystem has no space or no inodes left.','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "A disk is full", "style": {"bold": true}}, {"type": "text", "text": "\n"}, {"type": "text", "text": "The job could not write a file because the filesystem has no space or no inodes left."}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "40_0.out, line 1", "emoji": false}]}, {"type": "rich_text", "elements": [{"type": "rich_text_preformatted", "elements": [{"type": "text", "text": "OSError: [Errno 28] No space left on device"}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "What to do", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "Find the full one with "}, {"type": "text", "text": "df -h", "style": {"code": true}}, {"type": "text", "text": " and "}, {"type": "text", "text": "df -i", "style": {"code": true}}, {"type": "text", "text": " on the output folder, "}, {"type": "text", "text": "$TMPDIR", "style": {"code": true}}, {"type": "text", "text": " and "}, {"type": "text", "text": "~/.cache", "style": {"code": true}}, {"type": "text", "text": ". Free up space there, or write to a bigger volume."}]}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "A retry without a change will fail again", "emoji": false}]}]',NULL,1,'1798714686.050089',NULL,0,'2026-12-31 10:58:06.045722',NULL,NULL,'2026-12-31 10:58:06.022733',NULL);
INSERT INTO "messages" VALUES(13,'0f4f18992e6723f9726e',4,NULL,2,'The jobs in this alert','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "The jobs in this alert", "style": {"bold": true}}]}]}, {"type": "section", "text": {"type": "plain_text", "text": "\ud83d\udd34 shop/40_0 failed \u00b7 ben", "emoji": false}}, {"type": "section", "text": {"type": "plain_text", "text": "\ud83d\udd34 shop/40_1 failed \u00b7 ben", "emoji": false}}]',NULL,1,'1798714686.159989',NULL,0,'2026-12-31 10:58:06.156414',NULL,NULL,'2026-12-31 10:58:06.142737',NULL);
INSERT INTO "messages" VALUES(14,'32f401a5a88cfdceb13b',5,NULL,3,'🔴 shop/odd failed · Permission denied (corrected) · <@UANA>','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udd34 "}, {"type": "text", "text": "shop/odd", "style": {"bold": true}}, {"type": "text", "text": " failed"}, {"type": "text", "text": " \u00b7 Permission denied (corrected)"}, {"type": "text", "text": " \u00b7 "}, {"type": "user", "user_id": "UANA"}]}]}]',NULL,2,'1798714686.256498',NULL,0,'2026-12-31 10:58:06.250184',NULL,NULL,'2026-12-31 10:58:06.227614',NULL);
INSERT INTO "messages" VALUES(15,'19e02d3ed8172ee492dc',5,NULL,3,'Failed, and the evidence does not say why. The job failed, but nothing that it left names a known cause.','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "Failed, and the evidence does not say why", "style": {"bold": true}}, {"type": "text", "text": "\n"}, {"type": "text", "text": "The job failed, but nothing that it left names a known cause."}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "odd.out, line 1", "emoji": false}]}, {"type": "rich_text", "elements": [{"type": "rich_text_preformatted", "elements": [{"type": "text", "text": "1  loading with [redacted] now\n2  2026-01-05 10:00:01 ticket 41: teacher weights are under embargo"}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "What to do", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "ordered", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "Look for a separate error log, or for the logs of the other ranks."}]}, {"type": "rich_text_section", "elements": [{"type": "text", "text": "Run it again with "}, {"type": "text", "text": "PYTHONUNBUFFERED=1", "style": {"code": true}}, {"type": "text", "text": " and "}, {"type": "text", "text": "PYTHONFAULTHANDLER=1", "style": {"code": true}}, {"type": "text", "text": ", so that a crash is logged."}]}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "I cannot tell whether a retry will help", "emoji": false}]}]',NULL,2,'1798714686.280386',NULL,0,'2026-12-31 10:58:06.267857',NULL,NULL,'2026-12-31 10:58:06.232949',NULL);
INSERT INTO "messages" VALUES(16,'9273381b7e153efd4735',NULL,NULL,0,'','[]',NULL,1,NULL,NULL,0,NULL,NULL,NULL,'2026-12-31 10:58:06.385826',NULL);
INSERT INTO "messages" VALUES(17,'ea2ef82cf85e92b04180',5,NULL,0,'<@UANA> corrected the cause to Permission denied. I have noted that.','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "user", "user_id": "UANA"}, {"type": "text", "text": " corrected the cause to "}, {"type": "text", "text": "Permission denied", "style": {"bold": true}}, {"type": "text", "text": ". I have noted that."}]}]}]',NULL,1,'1798714686.461938',NULL,0,'2026-12-31 10:58:06.447585',NULL,NULL,'2026-12-31 10:58:06.439109','corrected ended shop uid-12 1');
INSERT INTO "messages" VALUES(18,'1c2d721cb423c493f6ff',NULL,NULL,0,'','[]',NULL,1,NULL,NULL,0,NULL,NULL,NULL,'2026-12-31 10:58:06.507960',NULL);
INSERT INTO "messages" VALUES(19,'6280c7c3674dc18bbfc8',5,NULL,3,'<@UANA> proposed a rule for everyone, from the log of shop/odd. <@UOLU> approved it.','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "user", "user_id": "UANA"}, {"type": "text", "text": " proposed a rule for everyone, from the log of "}, {"type": "text", "text": "shop/odd", "style": {"bold": true}}, {"type": "text", "text": "."}, {"type": "text", "text": " "}, {"type": "user", "user_id": "UOLU"}, {"type": "text", "text": " approved it."}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "When a log says", "emoji": false}]}, {"type": "rich_text", "elements": [{"type": "rich_text_preformatted", "elements": [{"type": "text", "text": "teacher weights are under embargo"}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "Permission denied", "style": {"bold": true}}, {"type": "text", "text": "\n"}, {"type": "text", "text": "Ask <\u2060!channel> to free {exit_code} [[today]]."}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "It matches this job''s log, and 1 of 6 stored failures. It would have explained 1 that had no known cause."}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "A taught rule suggests no action, and never overrules a cause that I find in another line.", "emoji": false}]}]',NULL,2,'1798714686.567302',NULL,0,'2026-12-31 10:58:06.563311',NULL,NULL,'2026-12-31 10:58:06.554829',NULL);
INSERT INTO "messages" VALUES(20,'47beba16ab89d6fc4482',5,NULL,0,'<@UANA>, your rule now applies to everyone''s jobs. To undo that: /jobdoctor lessons withdraw taught-tqwwwkp','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "user", "user_id": "UANA"}, {"type": "text", "text": ", your rule now applies to everyone''s jobs. To undo that: "}, {"type": "text", "text": "/jobdoctor lessons withdraw taught-tqwwwkp", "style": {"code": true}}]}]}]',NULL,1,'1798714686.607286',NULL,0,'2026-12-31 10:58:06.604240',NULL,NULL,'2026-12-31 10:58:06.597297','in use taught-tqwwwkp');
INSERT INTO "messages" VALUES(21,'40223af7889f89a7d796',6,NULL,0,'🔕 <@UOLU> muted alerts with cause preempted for 1 d. They still count in the report.','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udd15 "}, {"type": "user", "user_id": "UOLU"}, {"type": "text", "text": " muted alerts with cause preempted for 1 d. They still count in the report."}]}]}]',NULL,1,'1798714686.653626',NULL,0,'2026-12-31 10:58:06.650667',NULL,NULL,'2026-12-31 10:58:06.643708','muted 1');
INSERT INTO "messages" VALUES(22,'f877ab44be571ee347e6',NULL,NULL,0,'','[]',NULL,1,NULL,NULL,0,NULL,NULL,NULL,'2026-12-31 10:58:06.644660','muted 1');
INSERT INTO "messages" VALUES(23,'f90e733913980b0cb006',NULL,NULL,0,'','[]',NULL,1,NULL,NULL,0,NULL,NULL,NULL,'2026-12-31 10:58:06.687489',NULL);
INSERT INTO "messages" VALUES(24,'9dd1098ac42a2b7bf39a',7,NULL,1,'🔴 shop/unsent failed · A Python module is not installed · <@UBEN>','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udd34 "}, {"type": "text", "text": "shop/unsent", "style": {"bold": true}}, {"type": "text", "text": " failed"}, {"type": "text", "text": " \u00b7 A Python module is not installed"}, {"type": "text", "text": " \u00b7 "}, {"type": "user", "user_id": "UBEN"}]}]}]',NULL,1,NULL,'2026-12-31 10:58:07.285556',1,'2026-12-31 10:58:06.778674',NULL,'2026-12-31 10:58:06.726530','2026-12-31 10:58:06.757973',NULL);
INSERT INTO "messages" VALUES(25,'de3cdb6155e4d663afaf',7,NULL,2,'A Python module is not installed. The Python that ran the job cannot find peft.','[{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "A Python module is not installed", "style": {"bold": true}}, {"type": "text", "text": "\n"}, {"type": "text", "text": "The Python that ran the job cannot find peft."}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "unsent.out, line 1", "emoji": false}]}, {"type": "rich_text", "elements": [{"type": "rich_text_preformatted", "elements": [{"type": "text", "text": "ModuleNotFoundError: No module named ''peft''"}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "What to do", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "ordered", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "Install it in the job''s environment: "}, {"type": "text", "text": "python -m pip install peft", "style": {"code": true}}, {"type": "text", "text": "."}]}, {"type": "rich_text_section", "elements": [{"type": "text", "text": "If it imports in your own shell, activate that same environment inside the job script."}]}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "A retry without a change will fail again \u00b7 for the job''s owner to fix", "emoji": false}]}]',NULL,1,NULL,'2026-12-31 10:58:06.764218',0,NULL,NULL,NULL,'2026-12-31 10:58:06.764236',NULL);
CREATE TABLE mutes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	terms JSON NOT NULL, 
	person VARCHAR NOT NULL, 
	until DATETIME NOT NULL
);
INSERT INTO "mutes" VALUES(1,'{"cause": "preempted"}','UOLU','2027-01-01 10:58:06.640839');
CREATE TABLE node_days (
	day DATE NOT NULL, 
	platform VARCHAR NOT NULL, 
	node VARCHAR NOT NULL, 
	person VARCHAR NOT NULL, 
	jobs INTEGER NOT NULL, 
	share DOUBLE NOT NULL, 
	CONSTRAINT pk_node_days PRIMARY KEY (day, platform, node, person)
);
CREATE TABLE node_failures (
	failure_id INTEGER NOT NULL, 
	node VARCHAR NOT NULL, 
	day DATE NOT NULL, 
	platform VARCHAR NOT NULL, 
	person VARCHAR NOT NULL, 
	batch VARCHAR NOT NULL, 
	blame DOUBLE NOT NULL, 
	CONSTRAINT pk_node_failures PRIMARY KEY (failure_id, node), 
	CONSTRAINT fk_node_failures_failure_id FOREIGN KEY(failure_id) REFERENCES failures (id) ON DELETE CASCADE
);
CREATE TABLE occurrences (
	failure_id INTEGER NOT NULL, 
	signature VARCHAR NOT NULL, 
	batch VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_occurrences PRIMARY KEY (failure_id), 
	CONSTRAINT fk_occurrences_failure_id FOREIGN KEY(failure_id) REFERENCES failures (id) ON DELETE CASCADE, 
	CONSTRAINT uq_occurrences_signature UNIQUE (signature, batch)
);
INSERT INTO "occurrences" VALUES(1,'gpu_oom e3b0c44298fc','26afebb2adbfb246edbd','2026-12-31 10:56:05.153180');
INSERT INTO "occurrences" VALUES(2,'error 16b80b8b23f7','f9d806392ce82e395025','2026-12-31 10:56:05.388589');
INSERT INTO "occurrences" VALUES(3,'error 1a32c03e8425','997a29049646a7cf9d28','2026-12-31 10:58:05.839288');
INSERT INTO "occurrences" VALUES(4,'disk_full 36a9e7f1c95b','bc3bf3297d40b524566b','2026-12-31 10:58:06.003374');
INSERT INTO "occurrences" VALUES(7,'missing_dependency 4dde991dd65e','9a7a5cc263f95d32c03f','2026-12-31 10:58:06.753325');
CREATE TABLE pauses (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person VARCHAR NOT NULL, 
	at DATETIME NOT NULL
);
CREATE TABLE receipts (
	"key" VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_receipts PRIMARY KEY ("key")
);
CREATE TABLE requests (
	id VARCHAR NOT NULL, 
	action VARCHAR(20) NOT NULL, 
	state VARCHAR(20) NOT NULL, 
	revision INTEGER NOT NULL, 
	is_dry_run BOOLEAN NOT NULL, 
	asked_by VARCHAR NOT NULL, 
	approvers JSON NOT NULL, 
	decided_by VARCHAR, 
	decided_at DATETIME, 
	reason VARCHAR, 
	thread_id INTEGER NOT NULL, 
	message_ids JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_requests PRIMARY KEY (id), 
	CONSTRAINT fk_requests_thread_id FOREIGN KEY(thread_id) REFERENCES threads (id)
);
INSERT INTO "requests" VALUES('7299d02c050c6e3fce6f','RETRY','OPEN',1,0,'UBEN','["UOLU", "UANA"]',NULL,NULL,NULL,1,'[3]','2026-12-31 10:56:05.296467','2026-12-31 11:56:05.296467');
INSERT INTO "requests" VALUES('fddd1389bebde73c61ab','RETRY','APPROVED',1,0,'UANA','[]','UANA','2026-12-31 10:56:05.529037',NULL,2,'[6]','2026-12-31 10:56:05.520571','2026-12-31 11:56:05.520571');
CREATE TABLE restarted_jobs (
	platform VARCHAR NOT NULL, 
	uid VARCHAR NOT NULL, 
	address VARCHAR NOT NULL, 
	day DATE NOT NULL, 
	restarts INTEGER NOT NULL, 
	CONSTRAINT pk_restarted_jobs PRIMARY KEY (platform, uid)
);
CREATE TABLE saved_logs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	item_id VARCHAR NOT NULL, 
	job JSON NOT NULL, 
	text VARCHAR NOT NULL, 
	CONSTRAINT fk_saved_logs_item_id FOREIGN KEY(item_id) REFERENCES items (id)
);
CREATE TABLE sightings (
	id VARCHAR NOT NULL, 
	platform VARCHAR NOT NULL, 
	uid VARCHAR NOT NULL, 
	attempt VARCHAR NOT NULL, 
	job JSON NOT NULL, 
	state VARCHAR(20) NOT NULL, 
	setbacks INTEGER NOT NULL, 
	owner VARCHAR, 
	family VARCHAR, 
	obstacle VARCHAR, 
	may_hang BOOLEAN NOT NULL, 
	since DATETIME NOT NULL, 
	has_ended BOOLEAN NOT NULL, 
	missing_since DATETIME, 
	looked_at DATETIME, 
	judged_obstacle VARCHAR, 
	judged_overdue BOOLEAN NOT NULL, 
	rhythm JSON, 
	trouble VARCHAR(20), cost DOUBLE, is_read BOOLEAN, 
	CONSTRAINT pk_sightings PRIMARY KEY (id), 
	CONSTRAINT uq_sightings_platform UNIQUE (platform, uid, attempt)
);
INSERT INTO "sightings" VALUES('a95313009346c90c96c3','shop','uid-1','1','{"platform": "shop", "id": "asked", "uid": "uid-1", "name": "asked", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149209Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','FAILED',0,'ana',NULL,NULL,0,'2026-12-31 10:56:04.979555',1,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "sightings" VALUES('c0099b0a911aa2d2e3e4','shop','uid-2','1','{"platform": "shop", "id": "retried", "uid": "uid-2", "name": "retried", "state": "failed", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149312Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','FAILED',0,'ana',NULL,NULL,0,'2026-12-31 10:56:04.979692',1,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "sightings" VALUES('f173fd3965c3574cad24','shop','uid-3','1','{"platform": "shop", "id": "unsent", "uid": "uid-3", "name": "unsent", "state": "failed", "attempt": "1", "owner": {"account": "ben", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149365Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','FAILED',0,'ben',NULL,NULL,0,'2026-12-31 10:56:04.980580',1,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "sightings" VALUES('ea0b29b10c9369810c35','shop','uid-4','1','{"platform": "shop", "id": "40_0", "uid": "uid-4", "name": "40_0", "state": "failed", "attempt": "1", "owner": {"account": "ben", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149417Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": "40", "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','FAILED',0,'ben','40',NULL,0,'2026-12-31 10:56:04.980689',1,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "sightings" VALUES('f0115ac942616403d1fb','shop','uid-5','1','{"platform": "shop", "id": "40_1", "uid": "uid-5", "name": "40_1", "state": "failed", "attempt": "1", "owner": {"account": "ben", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149467Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": "40", "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','FAILED',0,'ben','40',NULL,0,'2026-12-31 10:56:04.980752',1,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "sightings" VALUES('f1ec732f4d80bbe5ff56','shop','uid-6','1','{"platform": "shop", "id": "40_2", "uid": "uid-6", "name": "40_2", "state": "failed", "attempt": "1", "owner": {"account": "ben", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149513Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": "40", "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','FAILED',0,'ben','40',NULL,0,'2026-12-31 10:56:04.980810',1,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "sightings" VALUES('711cc7e71bad4123b361','shop','uid-7','1','{"platform": "shop", "id": "early", "uid": "uid-7", "name": "early", "state": "running", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149564Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','RUNNING',0,'ana',NULL,NULL,0,'2026-12-31 10:56:04.980907',0,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "sightings" VALUES('1410b8370cecd4c77e77','shop','uid-8','1','{"platform": "shop", "id": "watched", "uid": "uid-8", "name": "watched", "state": "running", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149599Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','RUNNING',0,'ana',NULL,NULL,0,'2026-12-31 10:56:04.980994',0,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "sightings" VALUES('b740d43b46035ecb2eb3','shop','uid-9','1','{"platform": "shop", "id": "retried-r1", "uid": "uid-9", "name": "retried-r1", "state": "running", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:05.569334Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','RUNNING',0,'ana',NULL,NULL,0,'2026-12-31 10:56:35.638214',0,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "sightings" VALUES('d76b317a519575c1c3e6','shop','uid-10','1','{"platform": "shop", "id": "good", "uid": "uid-10", "name": "good", "state": "succeeded", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:05.615732Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}','SUCCEEDED',0,'ana',NULL,NULL,0,'2026-12-31 10:57:05.682778',1,NULL,NULL,NULL,0,NULL,NULL,0.1,1);
CREATE TABLE subscriptions (
	id VARCHAR NOT NULL, 
	person VARCHAR NOT NULL, 
	platform VARCHAR NOT NULL, 
	uid VARCHAR NOT NULL, 
	asker JSON NOT NULL, 
	job JSON NOT NULL, 
	misses INTEGER NOT NULL, 
	CONSTRAINT pk_subscriptions PRIMARY KEY (id), 
	CONSTRAINT uq_subscriptions_person UNIQUE (person, platform, uid)
);
INSERT INTO "subscriptions" VALUES('d393160c7d76912f803c','UANA','shop','uid-8','{"user": "UANA", "team": "T0LOCAL000", "channel": "CJOBS", "thread_ts": null, "response_url": null, "starts_thread": false, "dialog": null, "on_home": false, "wrote_directly": false}','{"platform": "shop", "id": "watched", "uid": "uid-8", "name": "watched", "state": "running", "attempt": "1", "owner": {"account": "ana", "verified": true}, "namespace": null, "labels": {}, "submitted_at": "2026-12-31T09:56:01.149599Z", "started_at": null, "ended_at": null, "gpus": null, "nodes": [], "stages": [], "progress": null, "waiting_for": null, "url": null, "family": null, "is_interactive": false, "setbacks": 0, "restarts": 0, "is_private": false, "is_part": false}',0);
CREATE TABLE threads (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	channel VARCHAR NOT NULL, 
	fallback VARCHAR, 
	ts VARCHAR, 
	shows_job_text BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL
, addresses JSON);
INSERT INTO "threads" VALUES(1,'CALERTS',NULL,'1798714565.227342',1,'2026-12-31 10:56:05.167173',NULL);
INSERT INTO "threads" VALUES(2,'CALERTS',NULL,'1798714565.423106',1,'2026-12-31 10:56:05.392856',NULL);
INSERT INTO "threads" VALUES(3,'CALERTS',NULL,'1798714685.903734',1,'2026-12-31 10:58:05.848516',NULL);
INSERT INTO "threads" VALUES(4,'CALERTS',NULL,'1798714686.039631',1,'2026-12-31 10:58:06.012729',NULL);
INSERT INTO "threads" VALUES(5,'CALERTS',NULL,'1798714686.256498',1,'2026-12-31 10:58:06.227230',NULL);
INSERT INTO "threads" VALUES(6,'CALERTS',NULL,'1798714686.653626',0,'2026-12-31 10:58:06.643449',NULL);
INSERT INTO "threads" VALUES(7,'CALERTS',NULL,NULL,1,'2026-12-31 10:58:06.757686',NULL);
CREATE INDEX ix_inbox_caused_by ON inbox (caused_by);
CREATE INDEX ix_inbox_due_at ON inbox (due_at);
CREATE INDEX ix_inbox_kind ON inbox (kind);
CREATE INDEX ix_kept_evidence_saved_at ON kept_evidence (saved_at);
CREATE INDEX ix_receipts_at ON receipts (at);
CREATE INDEX ix_threads_created_at ON threads (created_at);
CREATE INDEX ix_bulletins_thread_id ON bulletins (thread_id);
CREATE INDEX ix_bulletins_topic ON bulletins (topic);
CREATE INDEX ix_cures_at ON cures (at);
CREATE INDEX ix_cures_signature ON cures (signature, at);
CREATE INDEX ix_cures_thread_id ON cures (thread_id);
CREATE INDEX ix_messages_due_at ON messages (due_at);
CREATE INDEX ix_messages_thread_id ON messages (thread_id);
CREATE INDEX ix_requests_decided_at ON requests (decided_at);
CREATE INDEX ix_requests_thread_id ON requests (thread_id);
CREATE INDEX ix_alerts_list_id ON alerts (list_id);
CREATE INDEX ix_alerts_parent_id ON alerts (parent_id);
CREATE INDEX ix_alerts_thread_id ON alerts (thread_id);
CREATE INDEX ix_buttons_message_id ON buttons (message_id);
CREATE INDEX ix_buttons_subject ON buttons (subject);
CREATE INDEX ix_items_lineage ON items (lineage);
CREATE INDEX ix_items_request_id ON items (request_id);
CREATE INDEX ix_items_result_uid ON items (result_uid);
CREATE INDEX ix_bonds_alert_id ON bonds (alert_id);
CREATE INDEX ix_failures_address ON failures (address);
CREATE INDEX ix_failures_alert_id ON failures (alert_id);
CREATE INDEX ix_failures_created_at ON failures (created_at);
CREATE INDEX ix_failures_owner ON failures (owner, signature, created_at);
CREATE INDEX ix_failures_signature ON failures (signature, created_at);
CREATE INDEX ix_failures_thread_id ON failures (thread_id);
CREATE INDEX ix_lessons_button_id ON lessons (button_id);
CREATE INDEX ix_lessons_message_id ON lessons (message_id);
CREATE INDEX ix_lessons_state ON lessons (state);
CREATE INDEX ix_saved_logs_item_id ON saved_logs (item_id);
CREATE INDEX ix_node_failures_day ON node_failures (day);
CREATE INDEX ix_occurrences_signature ON occurrences (signature, at);
CREATE TRIGGER audit_refuses_update BEFORE UPDATE ON audit BEGIN SELECT RAISE(ABORT, 'the audit trail is append-only'); END;
CREATE TRIGGER audit_refuses_delete BEFORE DELETE ON audit BEGIN SELECT RAISE(ABORT, 'the audit trail is append-only'); END;
CREATE INDEX ix_messages_claim ON messages (claim);
CREATE INDEX ix_restarted_jobs_day ON restarted_jobs (day);
CREATE INDEX ix_threads_ts ON threads (ts);
CREATE INDEX ix_good_runs_at ON good_runs (at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('threads',7);
INSERT INTO "sqlite_sequence" VALUES('messages',25);
INSERT INTO "sqlite_sequence" VALUES('alerts',6);
INSERT INTO "sqlite_sequence" VALUES('failures',7);
INSERT INTO "sqlite_sequence" VALUES('audit',8);
INSERT INTO "sqlite_sequence" VALUES('mutes',1);
COMMIT;
